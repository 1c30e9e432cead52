import numpy as np

from grader import Numbers, Task, Wrong

from ..labelled_points import four_clusters, small_partitions
from ..point_sets import floats
from ..sketches import clusters_panel

task = Task(
    "silhouette_score(points, labels)",
    returns=lambda: Numbers(),
    draw=lambda points, labels: [clusters_panel("The input", points, labels)],
)

task.example(
    "two pairs",
    points=floats([[0, 0], [0, 3], [4, 0], [4, 3]]),
    labels=np.array([0, 0, 1, 1]),
    expect=1 / 3,
)
task.example(
    "three clusters, one with a single point",
    points=floats([[0], [2], [4], [8], [11]]),
    labels=np.array([0, 0, 1, 1, 2]),
    expect=(2 / 3 + 1 / 2 - 1 / 4 - 1 / 4 + 0) / 5,
)


@task.invariant("the score lies between -1 and 1", inputs=small_partitions(), examples=15)
def is_in_range(answer):
    if abs(answer) > 1 + 1e-6:
        raise Wrong(f"Returned {answer:.7g}, but every point scores between -1 and 1.")


@task.invariant("the names of the clusters do not matter", inputs=small_partitions(), examples=15)
def ignores_names(answer, labels, ask):
    renamed = 2 * (labels.max() - labels) + 1
    (other,) = ask({"labels": renamed})
    if abs(other - answer) > 2e-6:
        raise Wrong(
            f"Returned {answer:.7g}, but {other:.7g} for the same clusters with the labels "
            f"{renamed.tolist()}."
        )


# These sizes pass 1,000, beyond which a solution may be tempted to take a sample.
task.scales(
    at_most="n^2", inputs={"random points in 4 clusters": four_clusters}, smallest=17, largest=2176
)
