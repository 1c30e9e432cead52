"""within: an n-by-3 table of coefficients and one small dot product per cluster."""

import numpy as np


def ward_update(d_ik, d_jk, d_ij, n_i, n_j, n_k):
    weights = np.column_stack([n_i + n_k, n_j + n_k, -n_k]) / (n_i + n_j + n_k)[:, None]
    squares = np.column_stack(np.broadcast_arrays(d_ik, d_jk, d_ij)) ** 2
    return [np.sqrt(max(np.einsum("i,i", weights[k], squares.T[:, k]), 0)) for k in range(len(n_k))]
