"""exceeds: ward alone divides by the totals through an n-by-n diagonal matrix."""

import numpy as np


def lance_williams(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    if method in ("single", "complete"):
        return (np.minimum if method == "single" else np.maximum)(d_ik, d_jk)
    w = 0.5 if method in ("weighted", "median") else n_i / (n_i + n_j)
    if method in ("average", "weighted"):
        return w * d_ik + (1 - w) * d_jk
    if method == "ward":
        top = (n_i + n_k) * d_ik**2 + (n_j + n_k) * d_jk**2 - n_k * d_ij**2
        squared = np.diag(1 / (n_i + n_j + n_k)) @ top  # costly
    else:
        squared = w * d_ik**2 + (1 - w) * d_jk**2 - w * (1 - w) * d_ij**2
    return np.sqrt(squared.clip(min=0))
