"""Distance matrices for the checks on hierarchies."""

import numpy as np
from hypothesis import strategies as st

from .point_sets import cloud, dimensions, floats, grid_points


def distances_of(points):
    points = floats(points).reshape(len(points), -1)
    squared = np.zeros((len(points), len(points)))
    for column in points.T:
        gaps = column[:, None] - column
        squared += np.square(gaps, out=gaps)
    return np.sqrt(squared, out=squared)


def small_matrices(most=9, reach=30):
    points = dimensions().flatmap(lambda d: grid_points(d, 2, most, reach))
    return points.map(lambda points: {"distances": distances_of(points)})


def tied_matrices(most=9):
    return st.one_of(small_matrices(most, reach=1), small_matrices(most, reach=3))


def scattered_matrices(most=20):
    """Larger than the others, and without ties."""
    points = st.builds(cloud, st.integers(6, most), dimensions(6), st.integers(0, 2**32))
    return points.map(lambda points: {"distances": distances_of(points)})


@st.composite
def with_any_k(draw, matrices):
    matrix = draw(matrices)
    return {**matrix, "k": draw(st.integers(1, len(matrix["distances"])))}


def random_points(n, rng):
    return {"distances": distances_of(rng.random((n, 2)))}


def shrinking_gaps(n, rng):
    """Each point's nearest neighbour is the next, so a chain runs the length of the line."""
    line = np.cumsum(np.linspace(2, 1, n) + rng.random(n) / (4 * n))
    # Both the first and the last rows lie at the wide end, wherever a learner's search starts.
    return {"distances": distances_of(np.concatenate([line[::2], line[1::2][::-1]]))}


def lopsided_tree(n, rng):
    """Each point lies along an axis of its own, so one cluster takes them in one by one."""
    squared_radii = rng.permutation(1 + np.arange(n) + rng.random(n) / 2)
    distances = np.sqrt(squared_radii[:, None] + squared_radii)
    np.fill_diagonal(distances, 0)
    return {"distances": distances}


def far_outlier(n, rng):
    points = rng.random((n, 3))
    points[0] = 1e6
    return {"distances": distances_of(points)}


WORST_CASES = {
    "random points": random_points,
    "points on a line with shrinking gaps": shrinking_gaps,
    "points that form a lopsided tree": lopsided_tree,
    "random points with one far outlier": far_outlier,
}
