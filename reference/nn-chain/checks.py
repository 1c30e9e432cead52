import numpy as np

from grader import Key

from ...exercises.distance_matrices import (
    distances_of,
    shrinking_gaps,
    small_matrices,
    tied_matrices,
)
from ...exercises.point_sets import HUGE, TINY, cloud
from ..replay import replay
from .solution import nn_chain

key = Key(nn_chain, accepts=replay)

key.case(
    "two points", distances=distances_of([3, 8]), hint="The linkage has one row: shape (1, 4)."
)
key.case(
    "clusters of unequal size",
    distances=distances_of(cloud(24, 3, seed=1)),
    hint="Keep each cluster's size, and update it only after the new distances are worked out.",
)
key.case(
    "a long chain",
    **shrinking_gaps(20, np.random.default_rng(2)),
    hint="After a merge, take just the two merged clusters off the chain.",
)
key.case(
    "tied distances",
    distances=distances_of(np.random.default_rng(3).permutation(np.argwhere(np.ones((5, 5))))),
    hint="On a tie, prefer the previous cluster in the chain, and sort the merges stably.",
)
key.case(
    "all distances equal",
    distances=1 - np.eye(18),
    hint="A cluster must be made before it is merged, even when all the heights are the same.",
)
key.case(
    "duplicate points",
    distances=distances_of([4, 0, 9, 4, 0, 4, 15, 9.5]),
    hint="Two different points can be at distance 0. Skip the diagonal by position, not by value.",
)
key.case(
    "distances that are not Euclidean",
    distances=distances_of(cloud(12, 2, seed=4)) ** 3,
    method=["single", "complete", "average"],
    hint="Rely only on the matrix: it need not come from points in space.",
)
key.case(
    "very large distances",
    distances=distances_of(cloud(9, 2, seed=5)) * HUGE,
    hint="No fixed number is larger than every distance.",
)
key.case(
    "very small distances",
    distances=distances_of(cloud(12, 2, seed=6)) * TINY,
    hint="Distances that are all tiny still differ. Compare them exactly.",
)
key.agrees_on("each row joins a closest pair", inputs=small_matrices(), examples=25)
key.agrees_on("each row joins a closest pair, under ties", inputs=tied_matrices(12), examples=40)
