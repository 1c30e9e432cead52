import numpy as np

from grader import Key

from ...exercises.merge_steps import any_method_sizes, closest_pair_step, merge_step, small_clusters
from ...exercises.point_sets import HUGE, TINY, cloud
from ..update_cases import closest_ward_step, same_distances, ward_step
from .solution import lance_williams

key = Key(lance_williams, accepts=same_distances)

# Between clusters of unequal size, Ward's distances are not the distances between their centres.
NOT_WARD = ["single", "complete", "average", "weighted", "centroid", "median"]
SIZES = any_method_sizes([3, 2, 4, 2, 5, 9, 2])

key.case(
    "single points",
    **closest_pair_step(cloud(6, 2, seed=1), [1] * 6),
    hint="Ward, centroid and median work on squared distances, and the other four do not.",
)
key.case(
    "clusters of unequal size",
    **merge_step([0, 1.5, 4, -6, 9], [2, 7, 1, 5, 3]),
    method=NOT_WARD,
    hint="Average and centroid weight by size. Weighted and median do not.",
)
key.case(
    "Ward on clusters of unequal size",
    **ward_step([0, 0.5, 4, -6, 9], [2, 7, 1, 5, 3]),
    method="ward",
    hint="Check which size goes with which distance.",
)
key.case(
    "a cluster close to the new centre",
    **merge_step([[0, 0], [10, 0], [5, 9], [5, 2], [0, 0]], [1] * 5),
    hint="The new distance can be below all three of the old ones.",
)
key.case(
    "one other cluster",
    **merge_step([0, 1, 7], [2, 2, 3]),
    hint="The answer is an array, even when it has one entry.",
)
key.case(
    "coinciding clusters",
    **merge_step([2, 2, 2, 5, 2], [1, 1, 2, 2, 1]),
    hint="A distance of 0 is a distance like any other.",
)
key.case(
    "hundreds of large clusters",
    **closest_pair_step(cloud(300, 8, seed=2), any_method_sizes(60_000 + 211 * np.arange(300))),
    hint="Sizes can reach tens of thousands, and each k has its own.",
)
key.case(
    "very large distances",
    **closest_pair_step(cloud(7, 2, seed=3) * HUGE, SIZES),
    hint="Keep to floats, and do not cap the distances.",
)
key.case(
    "very small distances",
    **closest_pair_step(cloud(7, 2, seed=4) * TINY, SIZES),
    hint="Do not round, or add a small constant: the distances may be smaller still.",
)
key.agrees_on(
    "the distances are the method's",
    inputs=small_clusters().map(lambda c: {**closest_pair_step(*c), "method": NOT_WARD}),
    examples=25,
)
key.agrees_on(
    "the distances are Ward's",
    inputs=small_clusters().map(lambda c: {**closest_ward_step(*c), "method": "ward"}),
    examples=25,
)
