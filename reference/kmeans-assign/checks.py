from hypothesis import strategies as st

from grader import Key

from ...exercises.point_sets import TINY, cloud, dimensions, facing_rows, floats, grid_points
from ..nearest import any_nearest_centroid
from .solution import assign_clusters

key = Key(assign_clusters, accepts=any_nearest_centroid)

key.case(
    "distance is Euclidean",
    points=floats([[0, 0], [20, 20], [40, 40]]),
    centroids=floats([[3, 0], [2, 2], [24, 24], [20, 25], [40, 47], [45, 45]]),
    hint="Use the straight-line distance: the root of the sum of squared differences.",
)
key.case(
    "one dimension",
    points=cloud(12, 1, seed=1),
    centroids=cloud(3, 1, seed=2),
    hint="With d = 1 the arrays still have two axes, (n, 1) and (k, 1).",
)
key.case(
    "many dimensions",
    points=cloud(30, 12, seed=3),
    centroids=cloud(5, 12, seed=4),
    hint="Every coordinate counts, however many there are.",
)
key.case(
    "one point and one centroid",
    points=floats([[2, -1]]),
    centroids=floats([[5, 3]]),
    hint="The answer has shape (n,) even when n or k is 1.",
)
key.case(
    "ties, duplicates and zero distances",
    points=floats([[0, 0], [0, 0], [2, 0], [4, 0], [9, 9], [2, 5], [44, 47]]),
    centroids=floats([[9, 9], [0, 0], [4, 0], [4, 0], [50, 50]]),
    hint="A distance of 0 is the nearest of all. On a tie, give one label: any of them.",
)
key.case(
    "hundreds of centroids",
    points=cloud(300, 2, seed=5)[::-15] + 0.01,
    centroids=cloud(300, 2, seed=5),
    hint="There may be more centroids than points, and more than a small integer type holds.",
)
key.case(
    "very large coordinates",
    **dict(zip(["points", "centroids"], facing_rows(20, 4, seed=6))),
    hint="No fixed number is larger than every distance.",
)
key.case(
    "very small coordinates",
    points=cloud(20, 2, seed=8) * TINY,
    centroids=cloud(4, 2, seed=9) * TINY,
    hint="Distances that are all tiny still differ. Do not round them or allow a fixed margin.",
)
key.case(
    "close calls",
    points=floats([[10.001, 3], [9.999, -4], [10.00003, 0], [9.99997, 1]]),
    centroids=floats([[0, 0], [20, 0]]),
    hint="A centroid that is only slightly nearer is still the nearest.",
)


@st.composite
def points_and_centroids(draw):
    d = draw(dimensions(4))
    return {"points": draw(grid_points(d, 1, 6)), "centroids": draw(grid_points(d, 1, 5))}


key.agrees_on("every point gets a nearest centroid", inputs=points_and_centroids())
