import numpy as np

from grader import Key, expect_close

from ...exercises.labelled_points import clustering, small_partitions
from ...exercises.point_sets import TINY, cloud, facing_rows, floats
from .solution import silhouette_score


def the_score(answer, expected):
    # A score has no unit, and one near 0 is a sum of terms of size 1.
    expect_close(answer, expected, scale=1)


key = Key(silhouette_score, accepts=the_score)

key.case(
    "clusters of unequal size",
    **clustering(24, 4, 2, seed=1),
    hint="b is the least of the mean distances to each other cluster. Every point counts equally.",
)
key.case(
    "points alone in their clusters",
    points=cloud(7, 2, seed=2),
    labels=np.array([1, 0, 2, 0, 3, 0, 2]),
    hint="A point that is alone scores 0, and counts in the mean. It is still a cluster for b.",
)
key.case(
    "two points",
    points=floats([[1], [4]]),
    labels=np.array([1, 0]),
    hint="There can be as many clusters as points.",
)
key.case(
    "labels with gaps",
    points=cloud(10, 2, seed=3),
    labels=np.array([7, 300, 44, 7, 556, 44, 300, 7, 556, 44]),
    hint="Labels are any non-negative integers. They need not start at 0 or follow one another.",
)
key.case(
    "large labels",
    # So few points that even a loop over every number up to the largest label is quick.
    points=floats([[1], [7], [3]]),
    labels=np.array([0, 2**16, 0]),
    hint="A label can be more than a small integer type holds.",
)
# In the next three the mean is exact, so even distances by dot products are exactly 0 for copies.
key.case(
    "duplicate points",
    points=floats([[1, 1], [1, 1], [4, 5], [4, 5], [6, 2], [9, 0], [9, 0], [1, 1]]),
    labels=np.array([0, 0, 0, 1, 1, 2, 2, 0]),
    hint="Leave out only the point itself. Its copies are other points, at distance 0.",
)
key.case(
    "clusters on top of each other",
    points=floats([[2, 3]] * 4 + [[7, 1], [8, 4], [9, 1], [6, 2]]),
    labels=np.array([0, 1, 0, 1, 2, 2, 2, 2]),
    hint="When a and b are both 0, the point scores 0.",
)
key.case(
    "a point on top of another cluster",
    points=floats([[2, 3]] * 3 + [[7, 1], [8, 4], [9, 1], [4, 8], [5, 6]]),
    labels=np.array([0, 0, 1, 1, 1, 1, 2, 2]),
    hint="If only one of a and b is 0, the formula holds.",
)
key.case(
    "many dimensions",
    **clustering(18, 3, 12, seed=4),
    hint="Use the straight-line distance, not squared, and every coordinate.",
)
key.case(
    "more than a hundred clusters",
    **clustering(140, 130, 1, seed=5),
    hint="Every cluster counts, however many there are.",
)
key.case(
    "very large coordinates",
    points=np.vstack(facing_rows(5, 7, seed=6)),
    labels=np.repeat([1, 0, 2], [5, 3, 4]),
    hint="No fixed number is larger than every distance.",
)
key.case(
    "very small coordinates",
    **clustering(14, 3, 2, seed=7, scale=TINY),
    hint="The score does not depend on the unit. Add no fixed amount, and compare with 0 exactly.",
)
key.agrees_on("it is the mean silhouette", inputs=small_partitions())
