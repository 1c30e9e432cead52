"""within: sorts and rebuilds the matrix per merge, n^3 log n."""

import numpy as np


def combine(x, y, h, p, q, s, method):
    if method == "single":
        return np.minimum(x, y)
    if method == "complete":
        return np.maximum(x, y)
    if method == "average":
        return (p * x + q * y) / (p + q)
    return np.sqrt(np.maximum(((p + s) * x**2 + (q + s) * y**2 - s * h**2) / (p + q + s), 0))


def naive_linkage(distances, method):
    D, n = distances, len(distances)
    ids, size, Z = np.arange(n), np.ones(n), []
    for t in range(n - 1):
        I, J = np.triu_indices(len(D), 1)
        first = np.argsort(D[I, J])[0]
        ij = i, j = [I[first], J[first]]
        Z.append([ids[i], ids[j], D[i, j], size[ij].sum()])
        new = np.delete(combine(D[i], D[j], D[i, j], size[i], size[j], size, method), ij)
        D = np.pad(np.delete(np.delete(D, ij, 0), ij, 1), (0, 1))
        D[-1, :-1] = D[:-1, -1] = new
        ids, size = np.append(np.delete(ids, ij), n + t), np.append(np.delete(size, ij), Z[-1][3])
    return np.array(Z)
