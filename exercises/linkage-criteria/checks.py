from grader import Numbers, Task, Wrong

from ..point_pairs import small_pairs
from ..point_sets import floats, scale_of
from ..sketches import clusters_panel


def two_clusters(a, b):
    return [clusters_panel("The two clusters", [*a, *b], [0] * len(a) + [1] * len(b))]


task = Task(
    "cluster_distance(a, b, method)",
    returns=lambda: Numbers(),
    for_each={"method": ["single", "complete", "average", "ward"]},
    draw=two_clusters,
)

task.example(
    "two points",
    a=floats([[1, 1]]),
    b=floats([[4, 5]]),
    expect={"single": 5, "complete": 5, "average": 5, "ward": 5},
)
task.example(
    "two pairs",
    a=floats([[0, 0], [0, 3]]),
    b=floats([[4, 0], [4, 3]]),
    expect={"single": 4, "complete": 5, "average": 4.5, "ward": 5.656854249},
)
task.example(
    "three points and one, on a line",
    a=floats([[0], [1], [5]]),
    b=floats([[8]]),
    expect={"single": 3, "complete": 8, "average": 6, "ward": 7.348469228},
)


@task.invariant("the order of the two clusters does not matter", inputs=small_pairs(), examples=12)
def is_symmetric(answer, ask, a, b):
    (swapped,) = ask({"a": b, "b": a})
    if abs(swapped - answer) > 2e-6 * scale_of(a, b):
        raise Wrong(f"From a to b you get {answer:.7g}, but from b to a {swapped:.7g}.")


@task.invariant("the unit of length does not matter", inputs=small_pairs(), examples=12)
def scales_with_the_points(answer, ask, a, b):
    (larger,) = ask({"a": 10 * a, "b": 10 * b})
    if abs(larger / 10 - answer) > 2e-6 * scale_of(a, b):
        raise Wrong(
            f"You get {answer:.7g}. With all the coordinates ten times as large, that should be "
            f"{10 * answer:.7g}, but it is {larger:.7g}."
        )
