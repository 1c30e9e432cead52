import numpy as np
from hypothesis import strategies as st

from grader import Labels, Numbers, Task, Wrong

from ..point_sets import dimensions, floats, grid_points, scale_of
from ..sketches import clusters_panel


def form(points, centroids):
    return Numbers(centroids.shape), Labels((len(points),), below=len(centroids))


def draw(answer, expected, points):
    shown = {"Yours": answer, "A right answer": expected}
    return [clusters_panel(title, points, run[1], run[0]) for title, run in shown.items() if run]


task = Task("kmeans(points, centroids, max_iter)", returns=form, draw=draw)

LINE = {"points": floats([[1], [3], [5], [10], [12]]), "centroids": floats([[1], [4]])}

task.example("until nothing changes", **LINE, max_iter=10, expect=([[3], [11]], [0, 0, 0, 1, 1]))
task.example("one update", **LINE, max_iter=1, expect=([[1], [7.5]], [0, 0, 1, 1, 1]))
task.example("no update", **LINE, max_iter=0, expect=([[1], [4]], [0, 1, 1, 1, 1]))
task.example(
    "two groups and an unused centroid",
    points=floats([[0, 0], [0, 2], [7, 1], [9, 4], [8, 1]]),
    centroids=floats([[1, 1], [-9, 9], [6, 3]]),
    max_iter=10,
    expect=([[0, 1], [-9, 9], [8, 2]], [0, 0, 2, 2, 2]),
)


@st.composite
def short_runs(draw):
    d = draw(dimensions())
    points, centroids = draw(grid_points(d, 1, 8)), draw(grid_points(d, 1, 3))
    return {"points": points, "centroids": centroids, "max_iter": draw(st.integers(0, 3))}


@task.invariant("the labels are those of the returned centroids", inputs=short_runs())
def labels_are_fresh(answer, points, centroids):
    returned, labels = answer
    limit = np.linalg.norm(points - returned[labels], axis=1) - 1e-6 * scale_of(points, centroids)
    for j, rival in enumerate(returned):
        for i in np.flatnonzero(np.linalg.norm(points - rival, axis=1) < limit):
            raise Wrong(
                f"Point {i} has the label {labels[i]}, but of the centroids that you returned, "
                f"{j}, at {rival.tolist()}, is nearer than {returned[labels[i]].tolist()}."
            )


@st.composite
def distant_groups(draw):
    """Groups that are symmetric about planted middles, with a centroid starting near each."""
    d = draw(dimensions())
    nudges, arms = draw(grid_points(d, 1, 3, reach=3)), draw(grid_points(d, 1, 2, reach=3))
    middles = 30.0 * np.indices(nudges.shape)[0]
    points = np.vstack([middle + arm for middle in middles for arm in (arms, -arms)])
    return {"points": points, "centroids": middles + nudges, "max_iter": 5, "middles": middles}


@task.invariant("groups that lie far apart are found", inputs=distant_groups(), examples=15)
def finds_the_groups(answer, points, centroids, middles):
    for j, (centroid, middle) in enumerate(zip(answer[0], middles)):
        if np.abs(centroid - middle).max() > 1e-6 * scale_of(points, centroids):
            raise Wrong(
                f"Centroid {j} starts beside the group around {middle.tolist()}, but ends at "
                f"{centroid.tolist()}."
            )


def six_clumps(n, rng):
    """The run on LINE, with a clump for each point. It takes three updates whatever n is."""
    clumps = rng.permutation(np.resize([*LINE["points"].flat, 30], n))
    points = np.column_stack([clumps, np.zeros(n)]) + rng.uniform(-0.1, 0.1, (n, 2))
    return {"points": points, "centroids": floats([[1, 0], [4, 0], [28, 0]]), "max_iter": 4}


task.scales(at_most="n", inputs={"six clumps with 3 centroids": six_clumps}, largest=15360)
