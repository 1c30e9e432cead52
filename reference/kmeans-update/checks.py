import numpy as np

from grader import Key, expect_close

from ...exercises.labelled_points import clustering, small_clusterings
from ...exercises.point_sets import HUGE, TINY, floats, scale_of
from .solution import update_centroids


def the_means(answer, expected, points, centroids):
    expect_close(answer, expected, scale=scale_of(points, centroids))


key = Key(update_centroids, accepts=the_means)

key.case(
    "clusters of unequal size",
    **clustering(900, 3, 2, seed=1),
    hint="Divide each cluster's sum by its own number of points, however large that is.",
)
key.case(
    "empty clusters, first and last",
    points=floats([[1, 2], [4, 4], [2, 9], [7, 1]]),
    labels=np.array([3, 1, 3, 1]),
    centroids=floats([[-5.5, 3], [5, 2], [20, -7], [1, 5], [9, 9.25], [-8, 30]]),
    hint="There are len(centroids) clusters, whichever labels are in use.",
)
key.case(
    "labels that are not the nearest",
    points=floats([[0, 1], [1, 0], [9, 9], [8, 7]]),
    labels=np.array([1, 0, 0, 1]),
    centroids=floats([[0, 0], [9, 8]]),
    hint="Use the labels as they are given. This step does not assign.",
)
key.case(
    "clusters of one point",
    points=floats([[3, -1], [4, 6], [-2, 5]]),
    labels=np.array([2, 0, 1]),
    centroids=floats([[1, 1], [2, 2], [3, 3]]),
    hint="The mean of one point is that point, whichever row it is in.",
)
key.case(
    "one point and one centroid",
    **clustering(1, 1, 3, seed=2),
    hint="The answer has shape (k, d) even when n or k is 1.",
)
key.case(
    "duplicates and zeros",
    points=floats([[5, 1], [0, 0], [5, 1], [-2, 3], [5, 1], [2, -3], [1, 0], [0, 0]]),
    labels=np.array([0, 1, 0, 2, 0, 2, 0, 1]),
    centroids=floats([[5, 1], [1, 2], [3, 4]]),
    hint="Every point counts, even a repeated one. A cluster whose sum is 0 is not empty.",
)
key.case(
    "one dimension",
    **clustering(12, 3, 1, seed=3),
    hint="With d = 1 the answer still has two axes, (k, 1).",
)
key.case(
    "many dimensions",
    **clustering(30, 4, 12, seed=4),
    hint="Take the mean of each coordinate, however many there are.",
)
key.case(
    "hundreds of clusters",
    **clustering(320, 300, 2, seed=5),
    hint="Row j of the answer belongs to label j, even beyond what a small integer type holds.",
)
key.case(
    "very large coordinates",
    **clustering(20, 4, 2, seed=6, scale=HUGE),
    hint="Add the coordinates as ordinary 64-bit floats.",
)
key.case(
    "very small coordinates",
    **clustering(20, 4, 2, seed=7, scale=TINY),
    hint="A tiny move is still a move. Do not round, or compare with a fixed margin.",
)
key.agrees_on("each centroid moves to its cluster's mean", inputs=small_clusterings())
