"""exceeds: the division is done by multiplying with an n by n diagonal matrix."""

import numpy as np


def ward_update(d_ik, d_jk, d_ij, n_i, n_j, n_k):
    top = (n_i + n_k) * d_ik**2 + (n_j + n_k) * d_jk**2 - n_k * d_ij**2
    squared = np.diag(1.0 / (n_i + n_j + n_k)) @ top  # costly
    return np.sqrt(np.maximum(squared, 0.0))
