"""exceeds: for median alone, the result list is copied to add each entry."""

import math

import numpy as np


def lance_williams(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    if method == "single":
        return np.minimum(d_ik, d_jk)
    if method == "complete":
        return np.maximum(d_ik, d_jk)
    if method == "weighted":
        return (d_ik + d_jk) / 2
    w = n_i / (n_i + n_j)
    if method == "average":
        return w * d_ik + (1 - w) * d_jk
    if method == "median":
        out = []
        for x, y in zip(d_ik.tolist(), d_jk.tolist()):  # costly
            value = math.sqrt(max(x * x / 2 + y * y / 2 - d_ij * d_ij / 4, 0.0))
            out = out + [value]  # costly
        return out
    if method == "centroid":
        squared = w * d_ik**2 + (1 - w) * d_jk**2 - w * (1 - w) * d_ij**2
    else:
        squared = (n_i + n_k) * d_ik**2 + (n_j + n_k) * d_jk**2 - n_k * d_ij**2
        squared = squared / (n_i + n_j + n_k)
    return np.sqrt(np.maximum(squared, 0.0))
