"""exceeds: recomputes the whole vector of totals for each entry."""

import math


def ward_update(d_ik, d_jk, d_ij, n_i, n_j, n_k):
    out = []
    for k, (x, y, s) in enumerate(zip(d_ik, d_jk, n_k)):
        total = n_i + n_j + n_k  # costly
        top = (n_i + s) * x**2 + (n_j + s) * y**2 - s * d_ij**2
        out.append(math.sqrt(max(top, 0) / total[k]))
    return out
