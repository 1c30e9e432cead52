"""within: the einsum contracts two 4 by n arrays along their short side."""

import numpy as np


def coefficients(p, q, r, method):
    both, everything = p + q, p + q + r
    return {
        "single": (0.5, 0.5, 0, -0.5),
        "complete": (0.5, 0.5, 0, 0.5),
        "average": (p / both, q / both, 0, 0),
        "weighted": (0.5, 0.5, 0, 0),
        "ward": ((p + r) / everything, (q + r) / everything, -r / everything, 0),
        "centroid": (p / both, q / both, -p * q / both**2, 0),
        "median": (0.5, 0.5, -0.25, 0),
    }[method]


def lance_williams(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    power = 2 if method in {"ward", "centroid", "median"} else 1
    x, y = d_ik**power, d_jk**power
    terms = np.stack(np.broadcast_arrays(x, y, d_ij**power, abs(x - y)))
    weights = np.stack([np.broadcast_to(c, x.shape) for c in coefficients(n_i, n_j, n_k, method)])
    return np.einsum("tk,tk->k", weights, terms).clip(min=0) ** (1 / power)
