import numpy as np

from grader import Key

from ...exercises.merge_steps import small_clusters
from ...exercises.point_sets import HUGE, TINY, cloud
from ..update_cases import closest_ward_step, same_distances, ward_step
from .solution import ward_update

key = Key(ward_update, accepts=same_distances)

SIZES = [3, 1, 4, 1, 5, 9, 2]

key.case(
    "single points",
    **closest_ward_step(cloud(6, 2, seed=1), [1] * 6),
    hint="The formula holds for squared distances, and the answer is unsquared.",
)
key.case(
    "clusters of unequal size",
    **ward_step([0, 0.5, 4, -6, 9], [2, 7, 1, 5, 3]),
    hint="Check which size goes with which distance.",
)
key.case(
    "one other cluster",
    **ward_step([0, 1, 7], [4, 2, 3]),
    hint="The answer is an array, even when it has one entry.",
)
key.case(
    "coinciding clusters",
    **ward_step([2, 2, 2, 5, 2], [1, 3, 2, 2, 1]),
    hint="A distance of 0 is a distance like any other.",
)
key.case(
    "a pair that is not the closest",
    **ward_step([[0, 0], [8, 0], [4, 2], [0, 0], [9, 1]], [3, 2, 4, 1, 2]),
    hint="The formula holds for any two clusters, and its result can be below all three distances.",
)
key.case(
    "hundreds of large clusters",
    **ward_step(
        np.vstack([[0, 0, 0], [0.5, 0, 0], 4 + cloud(298, 3, seed=2)]),
        60_000 + 211 * np.arange(300),
    ),
    hint="Sizes can reach tens of thousands, and each k has its own.",
)
key.case(
    "very large distances",
    **closest_ward_step(cloud(7, 2, seed=3) * HUGE, SIZES),
    hint="Keep to floats, and do not cap the distances.",
)
key.case(
    "very small distances",
    **closest_ward_step(cloud(7, 2, seed=4) * TINY, SIZES),
    hint="Do not round, or add a small constant: the distances may be smaller still.",
)
key.agrees_on(
    "the distances are Ward's", inputs=small_clusters().map(lambda c: closest_ward_step(*c))
)
