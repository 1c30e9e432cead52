"""within: the coefficient table and the einsum have three rows of length n."""

import numpy as np


def ward_update(d_ik, d_jk, d_ij, n_i, n_j, n_k):
    weights = np.add.outer([n_i, n_j, 0], n_k) / (n_i + n_j + n_k)
    weights[2] *= -1
    squares = np.stack(np.broadcast_arrays(d_ik, d_jk, d_ij)) ** 2
    return np.sqrt(np.einsum("ck,ck->k", weights, squares).clip(min=0))
