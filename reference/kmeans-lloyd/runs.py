"""Judging Lloyd's algorithm. One tied choice can change all that follows, so each is followed."""

from itertools import product

import numpy as np

from grader import Wrong

from ...exercises.point_sets import scale_of
from ..nearest import any_nearest_centroid, gaps


def any_run(answer, expected, points, centroids, max_iter):
    returned, labels = answer
    tolerance = 1e-6 * scale_of(points, centroids)
    errors = np.abs(returned - expected[0]).max(axis=1)
    if errors.max() > tolerance:
        ends = possible_ends(points, centroids, max_iter, tolerance)
        if np.abs(ends - returned).max(axis=(1, 2)).min() > tolerance:
            j = errors.argmax()
            tied = " No other way of breaking the ties gives your centroids." * (len(ends) > 1)
            raise Wrong(
                f"Centroid {j} ends at {_place(returned[j])}, but with max_iter = {max_iter} it "
                f"should end at {_place(expected[0][j])}.{tied}"
            )
    any_nearest_centroid(labels, points, returned, scale=scale_of(points, centroids))


def possible_ends(points, centroids, max_iter, tolerance):
    """Every (k, d) result. A run that has converged is one that can repeat its last update."""
    reached = centroids[None]
    for _ in range(max_iter):
        following = [_updates(points, start, tolerance) for start in reached]
        before, reached = reached, np.unique(np.concatenate(following), axis=0)
        if np.array_equal(reached, before):
            break
    return reached


def _updates(points, centroids, tolerance):
    """The centroids after each assignment that ties allow. Keep tied inputs to a few points."""
    distances = gaps(points, centroids)
    allowed = distances <= distances.min(axis=1, keepdims=True) + tolerance
    tied = np.flatnonzero(allowed.sum(axis=1) > 1)
    choices = list(product(*(np.flatnonzero(allowed[i]) for i in tied)))
    labels = np.tile(distances.argmin(axis=1), (len(choices), 1))
    labels[:, tied] = choices
    members = labels[:, None] == np.arange(len(centroids))[:, None]
    sizes = members.sum(axis=2, keepdims=True)
    return np.where(sizes > 0, members @ points / np.maximum(sizes, 1), centroids)


def _place(centroid):
    return f"[{', '.join(f'{x:.7g}' for x in centroid)}]"
