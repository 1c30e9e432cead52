"""exceeds: for ward alone, each merge squares the whole matrix to use two of its rows."""

import numpy as np


def relabel(merges, n):
    merges = np.array(merges, dtype=float)
    merges = merges[np.argsort(merges[:, 2], kind="stable")]
    owner = np.arange(n)
    Z = np.empty((n - 1, 4))
    for t, (a, b, height) in enumerate(merges):
        left, right = owner[int(a)], owner[int(b)]
        inside = (owner == left) | (owner == right)
        owner[inside] = n + t
        Z[t] = left, right, height, inside.sum()
    return Z


def nn_chain(distances, method):
    n = len(distances)
    D = distances.copy()
    np.fill_diagonal(D, np.inf)
    squares = np.empty_like(D)
    w = np.ones(n)
    chain, merges = [], []
    while len(merges) < n - 1:  # costly
        if not chain:
            chain.append(w.argmax())
        i = chain[-1]
        j = D[i].argmin()
        if len(chain) < 2 or D[i, j] < D[i, chain[-2]]:
            chain.append(j)
            continue
        i, j = chain.pop(), chain.pop()
        merges.append((i, j, D[i, j]))
        match method:
            case "single":
                new = np.fmin(D[i], D[j])
            case "complete":
                new = np.fmax(D[i], D[j])
            case "average":
                new = (w[i] * D[i] + w[j] * D[j]) / (w[i] + w[j])
            case _:
                np.square(D, out=squares)  # costly
                top = (w[i] + w) * squares[i] + (w[j] + w) * squares[j] - w * squares[i, j]
                new = np.sqrt(top / (w[i] + w[j] + w))
        D[j] = D[:, j] = new
        D[i] = D[:, i] = D[j, j] = np.inf
        w[j], w[i] = w[i] + w[j], 0
    return relabel(merges, n)
