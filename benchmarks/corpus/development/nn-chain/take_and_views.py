"""within: the whole-matrix calls in the loop make views or touch one row or the diagonal."""

import numpy as np


def lance_williams(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    if method == "single":
        return np.minimum(d_ik, d_jk)
    if method == "complete":
        return np.maximum(d_ik, d_jk)
    if method == "average":
        return (n_i * d_ik + n_j * d_jk) / (n_i + n_j)
    top = (n_i + n_k) * d_ik**2 + (n_j + n_k) * d_jk**2 - n_k * d_ij**2
    return np.sqrt(top / (n_i + n_j + n_k))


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
    D = np.array(distances, dtype=float, order="C")
    n = len(D)
    size = np.ones(n)
    alive = np.ones(n, dtype=bool)
    chain, merges = [], []
    while len(merges) < n - 1:
        D = np.asarray(D).reshape(n, n)
        np.fill_diagonal(D, np.inf)
        if not chain:
            chain.append(int(np.argmax(alive)))
        a = chain[-1]
        row = np.take(D, a, axis=0)
        b = int(np.argmin(row))
        if len(chain) == 1 or row[b] < row[chain[-2]]:
            chain.append(b)
            continue
        a, b = chain.pop(), chain.pop()
        height = D.ravel()[a * n + b]
        new = lance_williams(row, np.take(D, b, axis=0), height, size[a], size[b], size, method)
        D[b] = new
        np.transpose(D)[b] = new
        D[a] = D.T[a] = np.inf
        alive[a] = False
        size[b] += size[a]
        merges.append((a, b, height))
    return relabel(merges, n)
