from ..distance_matrices import distances_of, random_points
from ..linkage_tasks import add_invariants, four_method_task

task = four_method_task("naive_linkage(distances, method)")

task.example(
    "four points on which the methods disagree",
    distances=distances_of([0, 2, 5, 9.5]),
    expect={
        "single": [[0, 1, 2, 2], [2, 4, 3, 3], [3, 5, 4.5, 4]],
        "complete": [[0, 1, 2, 2], [2, 3, 4.5, 2], [4, 5, 9.5, 4]],
        "average": [[0, 1, 2, 2], [2, 4, 4, 3], [3, 5, 7.166666667, 4]],
        "ward": [[0, 1, 2, 2], [2, 3, 4.5, 2], [4, 5, 8.838834765, 4]],
    },
)

add_invariants(task)

task.scales(at_most="n^3", inputs={"random points": random_points})
