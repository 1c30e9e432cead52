"""exceeds: every row's nearest neighbour is found afresh after each merge."""

import numpy as np


def centre_update(x, y, h, p, q, method):
    w = 0.5 if method == "median" else p / (p + q)
    return np.sqrt(np.maximum(w * x**2 + (1 - w) * y**2 - w * (1 - w) * h**2, 0.0))


def generic_linkage(distances, method):
    n = len(distances)
    D = distances + np.diag(np.full(n, np.inf))
    ids, size = list(range(n)), [1] * n
    Z = []
    for new in range(n, 2 * n - 1):  # costly
        neighbour = D.argmin(axis=1)  # costly
        h, i, j = min((D[k, m], k, m) for k, m in enumerate(neighbour) if size[k])
        Z.append([ids[i], ids[j], h, size[i] + size[j]])
        D[i] = D[:, i] = centre_update(D[i], D[j], h, size[i], size[j], method)
        D[j] = D[:, j] = D[i, i] = np.inf
        ids[i], size[i], size[j] = new, size[i] + size[j], 0
    return np.array(Z)
