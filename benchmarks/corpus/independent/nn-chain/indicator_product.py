"""exceeds: for average only, each merge multiplies the whole matrix by a membership vector."""

import numpy as np


def nn_chain(distances, method):
    N = distances.shape[0]
    W = distances + np.diag(np.repeat(np.inf, N))
    g = np.arange(N)
    c = np.ones(N)
    S, E = [], []
    while len(E) < N - 1:  # costly
        S = S or [g[0]]
        r = W[S[-1]].copy()
        r[S[:-2]] = np.inf
        if len(S) < 2 or r.min() < r[S[-2]]:
            S.append(r.argmin())
            continue
        p, q = S.pop(), S.pop()
        E.append((p, q, W[p, q]))
        g[g == q] = p
        if method == "average":
            u = (g == p) / (c[p] + c[q])
            w = np.bincount(g, weights=distances @ u, minlength=N) / c  # costly
            w[np.isinf(W[p])] = np.inf
        elif method == "ward":
            w = (c[p] + c) * W[p] ** 2 + (c[q] + c) * W[q] ** 2 - c * W[p, q] ** 2
            w = (w / (c[p] + c[q] + c)) ** 0.5
        elif method == "complete":
            w = np.fmax(W[p], W[q])
        else:
            w = np.fmin(W[p], W[q])
        w[[p, q]] = np.inf
        W[p, :] = W[:, p] = w
        W[:, q] = np.inf
        c[p] += c[q]

    g = np.arange(N)
    Z = np.zeros((N - 1, 4))
    for t, (p, q, h) in enumerate(sorted(E, key=lambda e: e[2])):
        e = (g == g[p]) + (g == g[q])
        Z[t, :] = [g[p], g[q], h, e.sum()]
        g[e] = N + t
    return Z
