from grader import Key

from ...exercises.distance_matrices import distances_of
from ...exercises.point_sets import cloud
from ..linkage_cases import add_common_cases, add_vast_case, shuffled_grid
from ..replay import replay
from .solution import generic_linkage

key = Key(generic_linkage, accepts=replay)

add_common_cases(key, tie_hint="When several pairs are closest, merge just one, then look again.")
# The last merge is above sys.maxsize, and the sum of two squares just fits in a float32.
add_vast_case(key, distances_of([0, 9.6e18, 3e17]), method="centroid")
key.case(
    "clusters of unequal size",
    distances=distances_of(cloud(24, 3, seed=1)),
    hint="Centroid weights the two clusters by their sizes before the merge. Median does not.",
)
key.case(
    "many inversions",
    distances=distances_of(cloud(30, 12, seed=2)),
    hint="A new cluster can be nearer to a third than either of its parts was.",
)
key.case(
    "ties and inversions together",
    distances=distances_of(shuffled_grid((4, 6), 4) @ [[2, 0], [1, 3**0.5]]),
    hint="Keep the rows in the order of merging, whatever their heights.",
)
key.case(
    "neighbours that are merged away",
    distances=distances_of(cloud(64, 4, seed=3)),
    hint="What you remember about a cluster's nearest neighbour can go stale at any merge.",
)
