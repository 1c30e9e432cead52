import numpy as np

from grader import Key

from ...exercises.distance_matrices import distances_of, lopsided_tree
from ...exercises.point_sets import cloud
from ..linkage_cases import add_common_cases, add_non_euclidean_case, add_vast_case
from ..replay import replay
from .solution import naive_linkage

key = Key(naive_linkage, accepts=replay)

add_common_cases(key, tie_hint="When several pairs are closest, merge just one, then look again.")
add_non_euclidean_case(key, method=["single", "complete", "average"])
add_vast_case(key, method=["single", "average"])
key.case(
    "clusters of unequal size",
    distances=distances_of(cloud(24, 3, seed=1)),
    hint="Every point of a cluster counts alike, however early or late it joined.",
)
key.case(
    "one cluster takes in the points one by one",
    **lopsided_tree(14, np.random.default_rng(2)),
    hint="After a merge, the two old clusters are gone, and the new one has a new id.",
)
key.case(
    "large clusters far apart",
    distances=distances_of(cloud(30, 2, seed=9) + np.tile([[0], [25]], (15, 1))),
    hint="A distance between clusters can be many times the largest distance between points.",
)
