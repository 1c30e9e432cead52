import numpy as np
from hypothesis import strategies as st

from grader import Labels, Task, Wrong

from ..point_sets import dimensions, floats, grid_points
from ..sketches import clusters_panel


def draw(answer, expected, points, centroids):
    if expected is None:
        return [clusters_panel("Yours", points, answer, centroids)]
    differing = np.flatnonzero(answer != expected)
    return [
        clusters_panel("Yours", points, answer, centroids, ringed=differing),
        clusters_panel("A right answer", points, expected, centroids),
    ]


task = Task(
    "assign_clusters(points, centroids)",
    returns=lambda points, centroids: Labels((len(points),), below=len(centroids)),
    draw=draw,
)

task.example(
    "two clear groups",
    points=floats([[0, 0], [1, 0], [9, 9], [8, 9]]),
    centroids=floats([[0, 1], [9, 8]]),
    expect=[0, 0, 1, 1],
)
task.example(
    "three centroids in three dimensions",
    points=floats([[1, 1, 8], [1, 1, 0], [6, 1, 1], [0, 0, 7]]),
    centroids=floats([[7, 0, 0], [0, 0, 0], [0, 0, 9]]),
    expect=[2, 1, 0, 2],
)


@st.composite
def points_on_centroids(draw):
    centroids = draw(grid_points(draw(dimensions()), 1, 5))
    chosen = draw(st.lists(st.integers(0, len(centroids) - 1), min_size=1, max_size=4))
    return {"points": centroids[chosen], "centroids": centroids}


@task.invariant("a point on a centroid belongs to it", inputs=points_on_centroids(), examples=15)
def keeps_its_centroid(answer, points, centroids):
    for j, centroid in enumerate(centroids):
        for i in np.flatnonzero((points == centroid).all(axis=1)):
            if (centroids[answer[i]] != centroid).any():
                raise Wrong(
                    f"Point {i} lies exactly on centroid {j}, but got the label {answer[i]}."
                )


def scattered(n, rng):
    return {"points": rng.normal(size=(n, 2)), "centroids": rng.normal(size=(4, 2))}


task.scales(at_most="n", inputs={"random points with 4 centroids": scattered}, largest=15360)
