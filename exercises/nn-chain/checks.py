from ..distance_matrices import WORST_CASES, distances_of
from ..linkage_tasks import add_invariants, four_method_task

task = four_method_task("nn_chain(distances, method)")

task.example(
    "two pairs, the farther one first",
    distances=distances_of([0, 2, 10, 11]),
    expect={
        "single": [[2, 3, 1, 2], [0, 1, 2, 2], [4, 5, 8, 4]],
        "complete": [[2, 3, 1, 2], [0, 1, 2, 2], [4, 5, 11, 4]],
        "average": [[2, 3, 1, 2], [0, 1, 2, 2], [4, 5, 9.5, 4]],
        "ward": [[2, 3, 1, 2], [0, 1, 2, 2], [4, 5, 13.43502884, 4]],
    },
)

add_invariants(task)

task.scales(at_most="n^2", inputs=WORST_CASES)
