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
from .solution import nn_chain

key = Key(nn_chain, accepts=replay)


def right_on_both(answer, ask, distances, method, longer):
    """A chain that is cut short still pairs the points rightly, for either odd or even n."""
    replay(answer, distances, method)
    replay(*ask({"distances": longer}), longer, method)


add_common_cases(
    key, tie_hint="On a tie, prefer the previous cluster in the chain, and sort the merges stably."
)
add_non_euclidean_case(key, method=["single", "complete", "average"])
add_vast_case(key, method=["single", "average"])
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
    "a very long chain",
    **shrinking_gaps(104, np.random.default_rng(3)),
    longer=shrinking_gaps(105, np.random.default_rng(3))["distances"],
    method="complete",
    accepts=right_on_both,
    hint="The chain can hold every cluster. Merge only two that are nearest to each other.",
)
key.case(
    "large clusters far apart",
    distances=distances_of(cloud(48, 2, seed=9) + np.tile([[0], [25]], (24, 1))),
    hint="A distance between clusters can be many times the largest distance between points.",
)
key.large_case(
    "a cluster of hundreds of points",
    distances=distances_of(np.vstack([cloud(260, 2, seed=13), [[40, 0], [0, 90]]])),
    method="average",
    hint="A cluster's size can be more than a small integer type holds.",
)
