import numpy as np

from ..nearest import gaps
from .checks import key
from .solution import update_centroids


def _per_cluster(summary, points, labels, centroids):
    groups = [points[labels == j] for j in range(len(centroids))]
    return np.array([summary(g) if len(g) else old for g, old in zip(groups, centroids)])


@key.mistake(
    "returned NaN for an empty cluster",
    caught_by="a cluster with no points",
    hint="The mean of no points is NaN. When a cluster is empty, keep its old centroid.",
)
def nan_when_empty(points, labels, centroids):
    return update_centroids(points, labels, np.full_like(centroids, np.nan))


@key.mistake(
    "sent an empty cluster's centroid to the origin",
    caught_by="a cluster with no points",
    hint="An empty cluster's row stays at zero. Start from a copy of the old centroids instead.",
)
def origin_when_empty(points, labels, centroids):
    return update_centroids(points, labels, np.zeros_like(centroids))


@key.mistake(
    "dropped empty clusters",
    caught_by="a cluster with no points",
    hint="You return a row only for each label in use. An empty cluster keeps its row too.",
)
def drops_empty(points, labels, centroids):
    return update_centroids(points, labels, centroids)[np.unique(labels)]


@key.mistake(
    "took k from the largest label",
    caught_by="empty clusters, first and last",
    hint="You take k from the labels, but the last cluster may be empty. k is len(centroids).",
)
def k_from_labels(points, labels, centroids):
    return update_centroids(points, labels, centroids[: labels.max() + 1])


@key.mistake(
    "averaged all the coordinates together",
    caught_by="two clusters",
    hint="You take one mean over all of a cluster's numbers. Take one per column: `axis=0`.",
)
def no_axis(points, labels, centroids):
    return _per_cluster(lambda g: np.full(g.shape[1], g.mean()), points, labels, centroids)


@key.mistake(
    "used the median",
    caught_by="clusters of unequal size",
    hint="You take the median of each cluster. K-Means takes the mean.",
)
def median(points, labels, centroids):
    return _per_cluster(lambda g: np.median(g, axis=0), points, labels, centroids)


@key.mistake(
    "divided by the number of all the points",
    caught_by="two clusters",
    hint="You divide each sum by n. Divide it by the number of points in that cluster.",
)
def divides_by_n(points, labels, centroids):
    return _per_cluster(lambda g: g.sum(axis=0) / len(points), points, labels, centroids)


@key.mistake(
    "counted the old centroid as a point",
    caught_by="clusters of one point",
    hint="The old centroid goes into your mean. Average the cluster's points alone.",
)
def counts_old_centroid(points, labels, centroids):
    own = np.arange(len(centroids))
    return update_centroids(np.vstack([points, centroids]), np.append(labels, own), centroids)


@key.mistake(
    "added with a repeated index",
    caught_by="clusters of unequal size",
    hint="`sums[labels] += points` adds only once for a repeated label. `np.add.at` adds them all.",
)
def buffered_addition(points, labels, centroids):
    return _per_cluster(lambda g: g[-1] / len(g), points, labels, centroids)


@key.mistake(
    "assigned the points again",
    caught_by="labels that are not the nearest",
    hint="You work out each point's nearest centroid. Use the labels that you are given.",
)
def reassigns(points, labels, centroids):
    return update_centroids(points, gaps(points, centroids).argmin(axis=1), centroids)
