import numpy as np

from grader import Key

from ...exercises.distance_matrices import distances_of, shrinking_gaps
from ...exercises.point_sets import cloud
from ..linkage_cases import add_common_cases, add_non_euclidean_case, add_tied_runs_case
from ..replay import replay
from .solution import nn_chain

key = Key(nn_chain, accepts=replay)

add_common_cases(
    key, tie_hint="On a tie, prefer the previous cluster in the chain, and sort the merges stably."
)
add_non_euclidean_case(key, method=["single", "complete", "average"])
add_tied_runs_case(key, method="single")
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
    "large clusters far apart",
    distances=distances_of(cloud(48, 2, seed=9) + np.tile([[0], [25]], (24, 1))),
    hint="A distance between clusters can be many times the largest distance between points.",
)
