"""Points with labels and centroids, for the checks. The labels need not be the nearest ones."""

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from .point_sets import cloud, dimensions, grid_points


def labels_for(n, k):
    return st.lists(st.integers(0, k - 1), min_size=n, max_size=n).map(np.array)


@st.composite
def small_clusterings(draw):
    d = draw(dimensions(4))
    points, centroids = draw(grid_points(d, 1, 7)), draw(grid_points(d, 1, 4))
    labels = draw(labels_for(len(points), len(centroids)))
    return {"points": points, "labels": labels, "centroids": centroids}


@st.composite
def small_partitions(draw):
    """Different points in two to four clusters, with labels from 0 up."""
    points = np.unique(draw(grid_points(draw(dimensions()), 3, 8)), axis=0)
    assume(len(points) >= 3)
    _, labels = np.unique(draw(labels_for(len(points), 4)), return_inverse=True)
    assume(labels.any())
    return {"points": points, "labels": labels}


def clustering(n, k, d, seed, scale=1.0):
    """The same on every run. The clusters differ in size, and none is empty if n >= k."""
    rng = np.random.default_rng(seed)
    labels = np.concatenate([np.arange(k)[::-1], rng.integers(k, size=n)])[:n]
    rows = cloud(n + k, d, seed) * scale
    return {"points": rows[:n], "labels": rng.permutation(labels), "centroids": rows[n:]}


def four_clusters(n, rng):
    return {
        "points": rng.normal(size=(n, 2)),
        "labels": rng.permutation(np.resize([0, 1, 1, 2, 3, 3], n)),
        "centroids": rng.normal(size=(4, 2)),
    }
