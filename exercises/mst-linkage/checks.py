from ..distance_matrices import WORST_CASES, distances_of
from ..linkage_tasks import add_invariants, linkage_task

task = linkage_task("mst_linkage(distances)")

task.example(
    "three points on a line", distances=distances_of([0, 1, 4]), expect=[[0, 1, 1, 2], [2, 3, 3, 3]]
)
task.example(
    "two pairs, the farther one first",
    distances=distances_of([0, 2, 10, 11]),
    expect=[[2, 3, 1, 2], [0, 1, 2, 2], [4, 5, 8, 4]],
)
task.example(
    "a tree that grows at both ends",
    distances=distances_of([5, 3, 8, 14, 15]),
    expect=[[3, 4, 1, 2], [0, 1, 2, 2], [2, 6, 3, 3], [5, 7, 6, 5]],
)

add_invariants(task, pair_examples=20)


def two_groups(n, rng):
    """The edge between them is not among any point's nearest neighbours."""
    return {"distances": distances_of(rng.random((n, 2)) + rng.choice([0, 3], (n, 1)))}


task.scales(at_most="n^2", inputs={**WORST_CASES, "two groups far apart": two_groups})
