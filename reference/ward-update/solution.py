import numpy as np


def ward_update(d_ik, d_jk, d_ij, n_i, n_j, n_k):
    weighted = (n_i + n_k) * d_ik**2 + (n_j + n_k) * d_jk**2 - n_k * d_ij**2
    # Rounding can leave a true zero slightly negative.
    return np.sqrt(np.maximum(weighted / (n_i + n_j + n_k), 0))
