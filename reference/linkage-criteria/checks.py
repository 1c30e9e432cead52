import numpy as np

from grader import Key, expect_close

from ...exercises.point_pairs import small_pairs
from ...exercises.point_sets import HUGE, TINY, cloud, facing_rows, floats, scale_of
from .solution import cluster_distance


def same_distance(answer, expected, a, b):
    expect_close(answer, expected, scale=max(scale_of(a, b), expected))


key = Key(cluster_distance, accepts=same_distance)

key.case(
    "clusters of unequal size",
    a=cloud(7, 2, seed=1),
    b=cloud(3, 2, seed=2) + [2, 3],
    hint="Every point of `a` is paired with every point of `b`, by Euclidean distance.",
)
key.case(
    "clusters of equal size",
    a=cloud(4, 4, seed=3),
    b=cloud(4, 4, seed=4) + 1,
    hint="Pair each point with all of the other cluster, not only with the one in the same row.",
)
key.case(
    "one point and many",
    a=floats([[3, -2, 1]]),
    b=cloud(6, 3, seed=5),
    hint="A cluster of one point still has shape (1, d).",
)
key.case(
    "one dimension",
    a=floats([[-4], [0.5], [9]]),
    b=floats([[2], [7.25]]),
    hint="Points can have any number of coordinates, and one cluster can lie within the other.",
)
key.case(
    "many dimensions",
    a=cloud(5, 12, seed=6),
    b=cloud(8, 12, seed=7),
    hint="Use all the coordinates.",
)
key.case(
    "a point in both clusters",
    a=floats([[0, 0], [2, 1], [5, 5]]),
    b=floats([[7, 0], [2, 1]]),
    hint="A distance of 0 is a distance like any other.",
)
key.case(
    "repeated points",
    a=floats([[0, 0], [0, 0], [0, 0], [4, 1]]),
    b=floats([[6, 5], [9, 9], [6, 5]]),
    hint="A point that appears twice counts twice.",
)
key.case(
    "one cluster around the other",
    a=floats([[-8, 0], [8, 0], [0, 6], [0, -6]]),
    b=floats([[-1, 0], [1, 0]]),
    hint="Only pairs with one point in each cluster count, and Ward looks only at the means.",
)
key.case(
    "hundreds of points",
    a=np.sort(cloud(270, 2, seed=8), axis=0),
    b=cloud(40, 2, seed=9) + 6,
    hint="All the points count, however many there are.",
)
key.case(
    "very large distances",
    a=cloud(4, 2, seed=10) * HUGE,
    b=(cloud(3, 2, seed=11) + 5) * HUGE,
    hint="No fixed number is larger than every distance. If you need one, use `np.inf`.",
)
key.case(
    "larger distances still",
    **dict(zip("ab", facing_rows(4, 3, seed=12))),
    # Ward's weight would take the square beyond a float32.
    method=["single", "complete", "average"],
    hint="Only `np.inf` is larger than every distance.",
)
key.case(
    "very small distances",
    a=cloud(4, 2, seed=10) * TINY,
    b=(cloud(3, 2, seed=11) + 5) * TINY,
    hint="Do not round, or add a small constant: the distances may be smaller still.",
)
key.agrees_on("the distance is the method's", inputs=small_pairs())
