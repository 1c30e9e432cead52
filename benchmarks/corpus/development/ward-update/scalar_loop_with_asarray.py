"""within: asarray and ravel in the loop return the same data, so each entry costs a constant."""

import numpy as np


def ward_update(d_ik, d_jk, d_ij, n_i, n_j, n_k):
    d_ik, d_jk, n_k = map(np.ascontiguousarray, (d_ik, d_jk, n_k))
    out = np.empty(len(d_ik))
    for k in range(np.size(d_ik)):
        x, y, m = np.asarray(d_ik)[k], np.ravel(d_jk)[k], np.take(n_k, k)
        top = (n_i + m) * x**2 + (n_j + m) * y**2 - m * d_ij**2
        out[k:][0] = np.sqrt(max(top, 0.0) / (n_i + n_j + m))
    return out
