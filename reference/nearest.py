"""Judging an assignment of points to centroids, ties included."""

import numpy as np

from grader import Wrong

from ..exercises.point_sets import scale_of


def gaps(points, centroids):
    """The (n, k) distances, by subtraction, which stays accurate at any offset."""
    return np.sqrt(np.square(points[:, None] - centroids).sum(axis=2))


def any_nearest_centroid(answer, points, centroids, scale=None):
    tolerance = 1e-6 * (scale or scale_of(points, centroids))
    distances = gaps(points, centroids)
    chosen = distances[np.arange(len(points)), answer]
    too_far = chosen > distances.min(axis=1) + tolerance
    if too_far.any():
        i = too_far.argmax()
        j = distances[i].argmin()
        raise Wrong(
            f"Point {i} got centroid {answer[i]}, at distance {chosen[i]:.7g}, but centroid {j} "
            f"is nearer, at {distances[i, j]:.7g}."
        )
