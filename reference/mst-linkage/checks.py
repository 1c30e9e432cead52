import numpy as np

from grader import Key

from ...exercises.distance_matrices import distances_of, shrinking_gaps
from ...exercises.point_sets import cloud
from ..linkage_cases import (
    add_common_cases,
    add_non_euclidean_case,
    add_tied_runs_case,
    add_vast_case,
)
from ..replay import replay
from .solution import mst_linkage

key = Key(mst_linkage, accepts=replay)

add_common_cases(key, tie_hint="Edges of equal length may close a cycle. Take one edge at a time.")
add_non_euclidean_case(key)
add_vast_case(key)
add_tied_runs_case(key)
key.case(
    "a tree with many branches",
    distances=distances_of(cloud(24, 3, seed=1)),
    hint="The shortest edge out of the tree can start at any of its points.",
)
key.case(
    "points along a line",
    **shrinking_gaps(20, np.random.default_rng(2)),
    hint="The edges are found in one order, and merged in another.",
)
key.case(
    "large clusters far apart",
    distances=distances_of(cloud(110, 2, seed=9) + np.tile([[0], [25]], (55, 1))),
    hint="The edge between two groups need not be among any point's nearest neighbours.",
)
