"""What is true of the update formulas."""

import numpy as np

from grader import Numbers, Wrong

from .point_sets import scale_of


def update_form(d_ik):
    return Numbers(d_ik.shape)


def is_reducible(answer, d_ik, d_jk, method="ward"):
    nearer = np.minimum(d_ik, d_jk)
    too_close = answer < nearer - 1e-6 * scale_of(d_ik, d_jk)
    if method not in ("centroid", "median") and too_close.any():
        k = too_close.argmax()
        raise Wrong(
            f"Entry {k} is {answer[k]:.7g}, but after a closest pair merges, no {method} distance "
            f"is less than the smaller of d_ik and d_jk, here {nearer[k]:.7g}."
        )


def scales_with_the_distances(answer, ask, d_ik, d_jk, d_ij):
    (larger,) = ask({"d_ik": 10 * d_ik, "d_jk": 10 * d_jk, "d_ij": 10 * d_ij})
    off = np.abs(larger / 10 - answer) > 2e-6 * scale_of(d_ik, d_jk)
    if off.any():
        k = off.argmax()
        raise Wrong(
            f"Entry {k} is {answer[k]:.7g}. With all the distances ten times as large, it should "
            f"be {10 * answer[k]:.7g}, but it is {larger[k]:.7g}."
        )
