"""exceeds: average linkage multiplies n-by-n matrices at each merge, n^4."""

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
    n = len(distances)
    D, H, ids, Z = distances.copy(), np.eye(n), list(range(n)), []
    for t in range(n - 1):
        size = H.sum(axis=1)
        if method == "average":
            D = H @ distances @ H.T / np.outer(size, size)  # costly
        i, j = np.unravel_index((D + np.diag(np.full(len(D), np.inf))).argmin(), D.shape)
        Z.append([ids[i], ids[j], D[i, j], size[i] + size[j]])
        D[i] = D[:, i] = combine(D[i], D[j], D[i, j], size[i], size[j], size, method)
        H[i] += H[j]
        ids[i] = n + t
        del ids[j]
        keep = np.arange(len(D)) != j
        D, H = D[keep][:, keep], H[keep]
    return np.array(Z)
