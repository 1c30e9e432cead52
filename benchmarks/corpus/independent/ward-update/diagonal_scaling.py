"""exceeds: dividing by the totals is done with a dense n by n diagonal matrix."""

import numpy as np


def ward_update(d_ik, d_jk, d_ij, n_i, n_j, n_k):
    top = (n_i + n_k) * d_ik**2 + (n_j + n_k) * d_jk**2 - n_k * d_ij**2
    scaling = np.diag(1.0 / (n_i + n_j + n_k))  # costly
    squared = scaling @ top  # costly
    return np.sqrt(np.maximum(squared, 0.0))
