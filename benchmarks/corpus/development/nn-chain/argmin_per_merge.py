"""exceeds: every merge searches the whole matrix for its smallest entry."""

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


def nn_chain(distances, method):
    D = distances.copy()
    n = len(D)
    np.fill_diagonal(D, np.inf)
    ids, size = np.arange(n), np.ones(n)
    Z = np.zeros((n - 1, 4))
    for t in range(n - 1):  # costly
        i, j = divmod(D.argmin(), n)  # costly
        Z[t] = ids[i], ids[j], D[i, j], size[i] + size[j]
        D[i] = D[:, i] = lance_williams(D[i], D[j], D[i, j], size[i], size[j], size, method)
        D[j] = D[:, j] = D[i, i] = np.inf
        ids[i] = n + t
        size[i] += size[j]
    Z[:, 2] = np.maximum.accumulate(Z[:, 2])
    return Z
