import numpy as np

from grader import Key, Wrong

from ...exercises.distance_matrices import (
    distances_of,
    scattered_matrices,
    tied_matrices,
    with_any_k,
)
from ...exercises.partitions import as_text, clusters_of, has_k_clusters
from ...exercises.point_sets import HUGE, TINY, cloud
from ..divisive_runs import some_diana_run
from ..linkage_cases import shuffled_grid
from .solution import divisive_clustering

key = Key(divisive_clustering, accepts=some_diana_run)


def scattered(n, d, seed):
    return distances_of(cloud(n, d, seed))


def crowd_and_trio(n):
    """Point 0 is farthest from the trio, so it leaves first, and all the crowd follows it."""
    distances = distances_of(np.concatenate([cloud(n - 3, 1, seed=12)[:, 0], [900, 901, 903]]))
    distances[0, -3:] = distances[-3:, 0] = 900 * n
    return distances


def only_answer(answer, expected):
    if as_text(answer) != as_text(expected):
        raise Wrong(f"Returned {as_text(answer)}; expected {as_text(expected)}.")


def splits_the_wide_trio(answer, distances, k):
    """Clusters often tie for size, so splitting by size has no typical answers to be known by."""
    has_k_clusters(answer, k)
    if clusters_of(answer)[-1] == [14, 15, 16]:
        raise Wrong("The widest cluster is left whole.", mistake="largest_cluster")
    some_diana_run(answer, distances, k)


key.case("two points", distances=distances_of([3, 8]), k=2, hint="No point is left to move.")
key.case("one cluster", distances=scattered(6, 2, 1), k=1, hint="Nothing is split.")
key.case(
    "every point alone", distances=scattered(9, 2, 2), k=9, hint="A single point is never split."
)
key.case(
    "the splinter group",
    distances=scattered(30, 5, 3),
    k=2,
    hint="Move one point at a time, the one of largest excess, and then work the means out again.",
)
key.case(
    "a group that outgrows the rest",
    distances=scattered(12, 2, 16),
    k=2,
    hint="The splinter group can end up as the larger part.",
)
key.case(
    "a very large splinter group",
    distances=crowd_and_trio(108),
    k=2,
    # Whatever the order of the moves, the same points end up in the group.
    accepts=only_answer,
    hint="Go on until no excess is positive, however many moves that takes.",
)
key.case(
    "one point remains",
    distances=distances_of([[0, 9], [17, 13], [7, 13], [10, 0]]),
    k=2,
    hint="The last but one point can still move. The last cannot.",
)
key.case(
    "many splits",
    distances=scattered(48, 6, 4),
    k=16,
    hint="Each split looks only at the points of its own cluster, and no mean counts a point's "
    "distance to itself.",
)
key.case(
    "a small, wide cluster",
    distances=distances_of(np.vstack([cloud(14, 2, seed=5), [[40, 0], [40, 9], [43, 1]]])),
    k=3,
    accepts=splits_the_wide_trio,
    hint="A cluster's diameter is the largest distance within it.",
)
key.case(
    "an excess of zero",
    # Every sum and mean of these is exact, so here no rounding can excuse a move.
    distances=distances_of([6, 0, 6, 3]),
    k=2,
    accepts=only_answer,
    hint="A point moves only if its excess is above 0.",
)
key.case(
    "tied distances",
    distances=distances_of(shuffled_grid((4, 4), 6)),
    k=5,
    hint="When several points or clusters tie, take just one, then look again.",
)
key.case(
    "all distances equal",
    distances=1 - np.eye(7),
    k=4,
    hint="Every split leaves at least one point on each side.",
)
key.case(
    "duplicate points",
    distances=distances_of([9, 4, 0, 4, 0, 4, 30, -20]),
    k=7,
    hint="A cluster of duplicates has diameter 0 and can be split. A single point cannot.",
)
key.case(
    "duplicates among other points",
    distances=distances_of(cloud(10, 2, seed=1)[[*range(10), 0, 0, 0, 1, 1, 2, 2, 3, 4]]),
    k=4,
    hint="A distance of 0 between two different points counts in a mean like any other.",
)
key.case(
    "distances that are not Euclidean",
    distances=scattered(14, 2, 8) ** 3,
    k=5,
    hint="Rely only on the matrix: it need not come from points in space.",
)
key.large_case(
    "hundreds of clusters",
    distances=scattered(265, 3, 9),
    k=260,
    hint="Each cluster needs a label of its own, however many there are.",
)
key.case(
    "very large distances",
    distances=scattered(14, 2, 10) * HUGE,
    k=4,
    hint="No fixed number is beyond every distance. Where you need one, use `np.inf`.",
)
key.case(
    "very small distances",
    distances=scattered(14, 2, 11) * TINY,
    k=4,
    hint="An excess can be tiny and still positive. Do not round it or allow a fixed margin.",
)
key.agrees_on("the clusters are DIANA's, under ties", inputs=with_any_k(tied_matrices()))
key.agrees_on("the clusters are DIANA's", inputs=with_any_k(scattered_matrices()))
