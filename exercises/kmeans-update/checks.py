import numpy as np
from hypothesis import strategies as st

from grader import Numbers, Task, Wrong

from ..labelled_points import four_clusters, labels_for, small_clusterings
from ..point_sets import dimensions, floats, grid_points, scale_of
from ..sketches import clusters_panel


def draw(answer, expected, points, labels):
    shown = {"Yours": answer, "The right answer": expected}
    return [clusters_panel(t, points, labels, c) for t, c in shown.items() if c is not None]


task = Task(
    "update_centroids(points, labels, centroids)",
    returns=lambda centroids: Numbers(centroids.shape),
    draw=draw,
)

task.example(
    "two clusters",
    points=floats([[0, 0], [8, 6], [1, 3], [9, 3], [5, 0]]),
    labels=np.array([0, 1, 0, 1, 0]),
    centroids=floats([[1, 2], [7, 7]]),
    expect=[[2, 1], [8.5, 4.5]],
)
task.example(
    "a cluster with no points",
    points=floats([[1, 1, 2], [3, 1, 4], [7, 8, 9]]),
    labels=np.array([0, 0, 2]),
    centroids=floats([[1, 1, 1], [-4, 5, 6], [7, 7, 7]]),
    expect=[[2, 1, 3], [-4, 5, 6], [7, 8, 9]],
)


@st.composite
def opposite_pairs(draw):
    """Pairs of points on opposite sides of a planted middle."""
    d = draw(dimensions())
    middles, arms = draw(grid_points(d, 1, 3)), draw(grid_points(d, 1, 4, reach=3))
    owners = draw(labels_for(len(arms), len(middles)))
    return {
        "points": np.vstack([middles[owners] + arms, middles[owners] - arms]),
        "labels": np.tile(owners, 2),
        "centroids": middles + 1,
        "middles": middles,
    }


@task.invariant("a symmetric cluster has its centroid in the middle", inputs=opposite_pairs())
def finds_the_middle(answer, points, labels, middles):
    for j in set(labels.tolist()):
        if np.abs(answer[j] - middles[j]).max() > 1e-6 * scale_of(points, middles + 1):
            raise Wrong(
                f"Cluster {j} is symmetric about {middles[j].tolist()}, but its centroid is "
                f"{answer[j].tolist()}."
            )


@task.invariant("an empty cluster keeps its centroid", inputs=small_clusterings())
def keeps_unused_centroids(answer, points, labels, centroids):
    for j in set(range(len(centroids))) - set(labels.tolist()):
        if np.abs(answer[j] - centroids[j]).max() > 1e-6 * scale_of(points, centroids):
            raise Wrong(
                f"No point has the label {j}, but that centroid moved from "
                f"{centroids[j].tolist()} to {answer[j].tolist()}."
            )


task.scales(at_most="n", inputs={"random points in 4 clusters": four_clusters}, largest=15360)
