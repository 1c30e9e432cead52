import numpy as np


def lance_williams(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    if method in ("single", "complete"):
        return np.sort([d_ik, d_jk], axis=0)[int(method == "complete")]
    share = 0.5 if method in ("weighted", "median") else n_i / (n_i + n_j)
    if method in ("average", "weighted"):
        return share * d_ik + (1 - share) * d_jk
    if method == "ward":
        weighted = (n_i + n_k) * d_ik**2 + (n_j + n_k) * d_jk**2 - n_k * d_ij**2
        squared = np.diag(1 / (n_i + n_j + n_k)) @ weighted  # costly
    else:
        squared = share * d_ik**2 + (1 - share) * d_jk**2 - share * (1 - share) * d_ij**2
    return np.sqrt(np.abs(squared))
