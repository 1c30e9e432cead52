"""within: np.vectorize rebuilds a constant-size table for each entry."""

import numpy as np


def lance_williams(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    @np.vectorize(otypes=[float])
    def one(x, y, s):
        w, t = n_i / (n_i + n_j), n_i + n_j + s
        plain = {
            "single": min(x, y),
            "complete": max(x, y),
            "average": w * x + (1 - w) * y,
            "weighted": (x + y) / 2,
        }
        if method in plain:
            return plain[method]
        a, b, c = {
            "ward": ((n_i + s) / t, (n_j + s) / t, s / t),
            "centroid": (w, 1 - w, w * (1 - w)),
            "median": (0.5, 0.5, 0.25),
        }[method]
        return np.sqrt(max(a * x * x + b * y * y - c * d_ij**2, 0))

    return one(d_ik, d_jk, n_k)
