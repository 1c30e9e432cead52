import numpy as np
from hypothesis import strategies as st

from grader import Key, Seeded

from ...exercises.picks import are_different_points
from ...exercises.point_sets import TINY, cloud, dimensions, floats, grid_points
from .distribution import right_frequencies, right_in_a_crowd
from .solution import kmeans_plusplus

key = Key(kmeans_plusplus, accepts=are_different_points)

# With the public one, there may be up to nine tests of frequencies: see exercises/frequencies.py.
by_frequencies = {"rng": Seeded(0), "accepts": right_frequencies}

key.case(
    "the first draw is uniform",
    points=floats([[4, 1], [9, 9], [4, 1], [5, 0]]),
    k=1,
    **by_frequencies,
    first_seed=10_000,
    hint="Every row has the same chance: the first, the last, and each copy of a point.",
)
key.case(
    "each draw is weighted by the nearest centroid",
    points=floats([[0, 0], [17, 9], [3, 1], [20, 4], [7, -3], [0, 1.5]]),
    k=4,
    **by_frequencies,
    first_seed=20_000,
    diagnose=True,
    hint="Weigh each point by its squared distance from the nearest of all the centroids so far, "
    "make one draw, and keep the rows in the order drawn.",
)
key.case(
    "repeated points in many dimensions",
    points=np.vstack([np.zeros((3, 9)), np.ones(9), 3 * np.eye(9)[8], np.zeros(9), np.ones(9) / 3]),
    k=2,
    **by_frequencies,
    first_seed=30_000,
    hint="Use the straight-line distance in every coordinate. Each copy of a point has its chance.",
)
key.case(
    "near points keep their share in a crowd",
    # The one far point weighs about as much as all the others together.
    points=np.insert(cloud(299, 1, seed=1), 150, 24, axis=0),
    k=2,
    rng=Seeded(0),
    accepts=right_in_a_crowd,
    first_seed=60_000,
    hint="Every row takes part in every draw, with exactly its weight, however small that is.",
)
key.case(
    "very large coordinates",
    # Even the sum of the weights fits in a float32.
    points=floats([[0], [1], [9], [7]]) * 1e18,
    k=2,
    **by_frequencies,
    first_seed=40_000,
    hint="No fixed number is larger than every distance.",
)
key.case(
    "very small coordinates",
    points=floats([[9, 1], [0, 0], [1, 1], [7, 2]]) * TINY,
    k=2,
    **by_frequencies,
    first_seed=50_000,
    hint="Weights that are all tiny still differ. Do not round them or add a fixed amount.",
)
key.case(
    "one point",
    points=floats([[3, -2, 5]]),
    k=1,
    rng=Seeded(1),
    hint="The answer has shape (k, d) even when n or k is 1.",
)
key.case(
    "every distinct point is needed",
    points=np.tile(np.vstack([cloud(23, 2, seed=2), [0, 0]]), (2, 1)),
    k=24,
    rng=Seeded(2),
    hint="A point that coincides with any earlier centroid, however early, has no chance.",
)
# The chance of rightly drawing both twins of any pair is below 1e-8.
key.case(
    "many draws among close twins",
    points=np.vstack([np.argwhere(np.ones((4, 4))) + shift for shift in (0, 5e-6)]),
    k=16,
    rng=Seeded(4),
    accepts=lambda answer, points: are_different_points(answer.round(), points.round()),
    hint="Every earlier centroid lowers the chances of the points near it, not just the last few.",
)
key.case(
    "a few far points among many",
    points=np.insert(np.ones((1500, 2)), [700, 1500], [[-6, 2], [8, 5]], axis=0),
    k=3,
    rng=Seeded(3),
    hint="Every row takes part in every draw, however many rows there are.",
)


@st.composite
def crowded_draws(draw):
    points = draw(grid_points(draw(dimensions(2)), 1, 9, reach=2))
    k = max(1, len(set(map(tuple, points))) - draw(st.integers(0, 1)))
    return {"points": points, "k": k, "rng": Seeded(draw(st.integers(0, 999)))}


key.agrees_on("no point is drawn twice, even among duplicates", inputs=crowded_draws(), examples=30)
