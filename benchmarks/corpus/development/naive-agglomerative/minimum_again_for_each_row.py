"""exceeds: each merge takes the minimum of the whole matrix again for every row, giving n^4."""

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


def naive_linkage(distances, method):
    n = len(distances)
    D = distances.copy()
    np.fill_diagonal(D, np.inf)
    ids, size = list(range(n)), np.ones(n)
    Z = []
    for new in range(n, 2 * n - 1):
        best_rows = [r for r in range(n) if D[r].min() == D.min()]  # costly
        i = best_rows[0]
        j = D[i].argmin()
        Z.append([ids[i], ids[j], D[i, j], size[i] + size[j]])
        D[i] = D[:, i] = lance_williams(D[i], D[j], D[i, j], size[i], size[j], size, method)
        D[j] = D[:, j] = D[i, i] = np.inf
        ids[i] = new
        size[i] += size[j]
    return np.array(Z)
