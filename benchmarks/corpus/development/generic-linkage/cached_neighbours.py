"""within: only rows whose neighbour just merged are searched again, a few a merge in low d."""

import numpy as np


def centre_update(x, y, h, p, q, method):
    w = 0.5 if method == "median" else p / (p + q)
    return np.sqrt(np.maximum(w * x**2 + (1 - w) * y**2 - w * (1 - w) * h**2, 0.0))


def generic_linkage(distances, method):
    n = len(distances)
    D = distances.copy()
    np.fill_diagonal(D, np.inf)
    rows = np.arange(n)
    ids, size = np.arange(n), np.ones(n)
    neighbour = D.argmin(axis=1)
    Z = np.empty((n - 1, 4))
    for t in range(n - 1):
        gap = D[rows, neighbour]
        i = gap.argmin()
        j = neighbour[i]
        Z[t] = ids[i], ids[j], gap[i], size[i] + size[j]
        D[i] = D[:, i] = centre_update(D[i], D[j], gap[i], size[i], size[j], method)
        D[j] = D[:, j] = D[i, i] = np.inf
        ids[i], size[i], size[j] = n + t, size[i] + size[j], 0
        stale = (size > 0) & ((neighbour == i) | (neighbour == j))
        neighbour[D[i] < gap] = i
        neighbour[stale] = D[stale].argmin(axis=1)
    return Z
