import numpy as np


def lance_williams(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    if method == "single":
        return np.minimum(d_ik, d_jk)
    if method == "complete":
        return np.maximum(d_ik, d_jk)
    # The share of i in the merged cluster. Two of the methods ignore the sizes.
    share = 0.5 if method in ("weighted", "median") else n_i / (n_i + n_j)
    if method in ("average", "weighted"):
        return share * d_ik + (1 - share) * d_jk
    if method == "ward":
        weighted = (n_i + n_k) * d_ik**2 + (n_j + n_k) * d_jk**2 - n_k * d_ij**2
        squared = weighted / (n_i + n_j + n_k)
    else:
        squared = share * d_ik**2 + (1 - share) * d_jk**2 - share * (1 - share) * d_ij**2
    # Rounding can leave a true zero slightly negative.
    return np.sqrt(np.maximum(squared, 0))
