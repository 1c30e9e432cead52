import numpy as np


def ward_update(d_ik, d_jk, d_ij, n_i, n_j, n_k):
    updated = np.empty(len(n_k))
    for k in range(len(n_k)):
        parts = (n_i + n_k) * d_ik**2 + (n_j + n_k) * d_jk**2 - n_k * d_ij**2  # costly
        updated[k] = max(parts[k], 0) / (n_i + n_j + n_k[k])
    return np.sqrt(updated)
