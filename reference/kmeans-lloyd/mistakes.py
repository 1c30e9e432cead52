import numpy as np

from ..nearest import gaps
from .checks import key


def _nearest(points, centroids):
    return gaps(points, centroids).argmin(axis=1)


def _means(points, labels, if_empty):
    groups = [points[labels == j] for j in range(len(if_empty))]
    return np.array([g.mean(axis=0) if len(g) else row for g, row in zip(groups, if_empty)])


def _run(points, centroids, max_iter, *, stop=np.array_equal, if_empty=None, assign=_nearest):
    for _ in range(max_iter):
        old = centroids
        centroids = _means(points, assign(points, old), old if if_empty is None else if_empty)
        if stop(centroids, old):
            break
    return centroids, assign(points, centroids)


@key.mistake(
    "returned the labels from before the last update",
    caught_by="cut short by max_iter",
    hint="Your labels belong to the centroids before the last update. Assign once more after it.",
)
def stale_labels(points, centroids, max_iter):
    if max_iter == 0:
        return _run(points, centroids, 0)
    centroids, labels = _run(points, centroids, max_iter - 1)
    return _means(points, labels, centroids), labels


@key.mistake(
    "made one update too many",
    caught_by="one update",
    hint="You make max_iter + 1 updates. With max_iter = 0 the centroids must not move at all.",
)
def one_too_many(points, centroids, max_iter):
    return _run(points, centroids, max_iter + 1)


@key.mistake(
    "made one update too few",
    caught_by="one update",
    hint="You make only max_iter - 1 updates. max_iter counts updates, not assignments.",
)
def one_too_few(points, centroids, max_iter):
    return _run(points, centroids, max_iter - 1)


@key.mistake(
    "ignored max_iter",
    caught_by="one update",
    hint="You go on until nothing changes. Stop after max_iter updates, converged or not.",
)
def ignores_max_iter(points, centroids, max_iter):
    return _run(points, centroids, 1000)


@key.mistake(
    "made at most 100 updates",
    caught_by="a long run",
    hint="You stop after 100 updates, even when max_iter is larger. Set no limit of your own.",
)
def own_limit(points, centroids, max_iter):
    return _run(points, centroids, min(max_iter, 100))


@key.mistake(
    "stopped after the first update",
    caught_by="until nothing changes",
    hint="You always stop after one update. Are the 'old' and 'new' that you compare the same "
    "array, or is `return` inside the loop?",
)
def stops_at_once(points, centroids, max_iter):
    return _run(points, centroids, min(max_iter, 1))


@key.mistake(
    "stopped as soon as any one centroid was still",
    caught_by="one cluster settles early",
    hint="You stop when one centroid stays put, while others still move. Wait for all of them.",
)
def any_centroid_still(points, centroids, max_iter):
    return _run(points, centroids, max_iter, stop=lambda new, old: (new == old).all(axis=1).any())


@key.mistake(
    "stopped when the centroids moved only a little",
    caught_by="a tiny move changes a label",
    hint="You stop once the centroids are close to the old ones, as `np.allclose` would. Small "
    "moves can still change labels, so compare the labels.",
)
def movement_tolerance(points, centroids, max_iter):
    return _run(points, centroids, max_iter, stop=np.allclose)


@key.mistake(
    "returned NaN for an empty cluster",
    caught_by="two groups and an unused centroid",
    hint="The mean of no points is NaN. When a cluster is empty, keep its old centroid.",
)
def nan_when_empty(points, centroids, max_iter):
    return _run(points, centroids, max_iter, if_empty=np.full_like(centroids, np.nan))


@key.mistake(
    "sent an empty cluster's centroid to the origin",
    caught_by="two groups and an unused centroid",
    hint="An empty cluster's centroid ends up at zero. It should stay where it was.",
)
def origin_when_empty(points, centroids, max_iter):
    return _run(points, centroids, max_iter, if_empty=np.zeros_like(centroids))


@key.mistake(
    "sent an empty cluster's centroid back to its start",
    caught_by="a cluster empties on the way",
    hint="An empty cluster goes back to the centroid that it began with. Keep its latest one.",
)
def start_when_empty(points, centroids, max_iter):
    return _run(points, centroids, max_iter, if_empty=centroids)


@key.mistake(
    "used Manhattan distance",
    caught_by="many dimensions",
    hint="You add up absolute differences, the Manhattan distance. Square them before you add.",
)
def manhattan(points, centroids, max_iter):
    def assign(points, centroids):
        return np.abs(points[:, None] - centroids).sum(axis=2).argmin(axis=1)

    return _run(points, centroids, max_iter, assign=assign)
