"""exceeds: rescans each row that pointed at the merged pair; cubic when all point at one hub."""

import numpy as np


def combine(x, y, h, p, q, s, method):
    if method == "single":
        return np.minimum(x, y)
    if method == "complete":
        return np.maximum(x, y)
    if method == "average":
        return (p * x + q * y) / (p + q)
    return np.sqrt(np.maximum(((p + s) * x**2 + (q + s) * y**2 - s * h**2) / (p + q + s), 0))


def nn_chain(distances, method):
    n = len(distances)
    D = distances + np.diag([np.inf] * n)
    friend = D.argmin(axis=1)
    everyone, ids, size = np.arange(n), np.arange(n), np.ones(n)
    Z = np.empty((n - 1, 4))
    for t in range(n - 1):
        i = np.where(size > 0, D[everyone, friend], np.inf).argmin()
        j = friend[i]
        Z[t] = ids[i], ids[j], D[i, j], size[i] + size[j]
        k = (size > 0) & (everyone != i) & (everyone != j)
        D[i, k] = D[k, i] = combine(D[i, k], D[j, k], D[i, j], size[i], size[j], size[k], method)
        D[j] = D[:, j] = np.inf
        ids[i], size[i], size[j] = n + t, Z[t, 3], 0
        stale = (size > 0) & ((friend == i) | (friend == j))
        friend[stale] = D[stale].argmin(axis=1)  # costly
    Z[:, 2] = np.maximum.accumulate(Z[:, 2])
    return Z
