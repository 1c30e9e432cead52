"""What the two exercises on update formulas share: true Ward distances, and the judge."""

import numpy as np

from grader import expect_close

from ..exercises.distance_matrices import distances_of
from ..exercises.merge_steps import closest_pair_first, merge_step
from ..exercises.point_sets import floats, scale_of


def same_distances(answer, expected, d_ik, d_jk):
    expect_close(answer, expected, scale=scale_of(d_ik, d_jk))


def _weight(m, n):
    return np.sqrt(2 * m * n / (m + n))


def ward_step(centres, sizes):
    """Clusters 0 and 1 merge. The distances are Ward's, from the clusters' centres and sizes."""
    step = merge_step(centres, sizes)
    for x, y in ("ik", "jk", "ij"):
        step[f"d_{x}{y}"] = step[f"d_{x}{y}"] * _weight(step[f"n_{x}"], step[f"n_{y}"])
    return step


def closest_ward_step(centres, sizes):
    """The same, with the clusters reordered so that the two that merge are a closest pair."""
    centres, sizes = floats(centres), np.array(sizes)
    order = closest_pair_first(distances_of(centres) * _weight(sizes[:, None], sizes))
    return ward_step(centres[order], sizes[order])
