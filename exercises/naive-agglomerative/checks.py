from grader import Task

from .. import linkage_rules as rules
from ..distance_matrices import distances_of, random_points, small_matrices, tied_matrices
from ..sketches import two_dendrograms

task = Task(
    "naive_linkage(distances, method)",
    returns=rules.linkage_form,
    for_each={"method": ["single", "complete", "average", "ward"]},
    canonical=rules.smaller_id_first,
    draw=two_dendrograms,
)

task.example(
    "three points on a line",
    distances=distances_of([0, 3, 4]),
    expect={
        "single": [[1, 2, 1, 2], [0, 3, 3, 3]],
        "complete": [[1, 2, 1, 2], [0, 3, 4, 3]],
        "average": [[1, 2, 1, 2], [0, 3, 3.5, 3]],
        "ward": [[1, 2, 1, 2], [0, 3, 4.041451884, 3]],
    },
)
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

task.invariant("the rows form a tree", inputs=tied_matrices(), examples=12)(rules.is_a_tree)
task.invariant("heights never fall", inputs=small_matrices(), examples=12)(rules.heights_never_fall)
task.invariant("two points join at their distance", inputs=tied_matrices(), examples=12)(
    rules.pairs_join_at_their_distance
)

task.scales(at_most="n^3", inputs={"random points": random_points})
