import numpy as np

from ..nearest import gaps
from .checks import key


def _mean_to_others(own):
    return own.sum() / (len(own) - 1)


def _least_mean(groups):
    return min(group.mean() for group in groups)


def _ratio(a, b):
    return (b - a) / max(a, b) if max(a, b) else 0.0


def _scores(points, labels, *, a=_mean_to_others, b=_least_mean, ratio=_ratio, alone=0.0, power=1):
    members = {label: labels == label for label in set(labels.tolist())}
    scores = np.full(len(points), alone)
    for i, row in enumerate(gaps(points, points) ** power):
        if members[labels[i]].sum() > 1:
            groups = {label: row[mask] for label, mask in members.items()}
            scores[i] = ratio(a(groups.pop(labels[i])), b(list(groups.values())))
    return scores


@key.mistake(
    "counted the point itself in a",
    caught_by="two pairs",
    hint="Your a includes the point's distance from itself. Divide by the cluster's size minus 1.",
)
def counts_itself(points, labels):
    return _scores(points, labels, a=np.mean).mean()


@key.mistake(
    "took b over all the other points",
    caught_by="clusters of unequal size",
    hint="Your b is the mean distance to all the points outside the cluster. Take a mean for each "
    "other cluster, then the least of those.",
)
def pools_the_others(points, labels):
    return _scores(points, labels, b=lambda groups: np.concatenate(groups).mean()).mean()


@key.mistake(
    "took b from the single nearest point",
    caught_by="two pairs",
    hint="Your b is the distance to the nearest outside point. Use the mean over a whole cluster.",
)
def nearest_point(points, labels):
    return _scores(points, labels, b=lambda groups: np.concatenate(groups).min()).mean()


@key.mistake(
    "used squared distances",
    caught_by="two pairs",
    hint="You average squared distances. The silhouette uses plain ones, so take the square root.",
)
def squared_distances(points, labels):
    return _scores(points, labels, power=2).mean()


@key.mistake(
    "swapped a and b",
    caught_by="two pairs",
    hint="Your score has the wrong sign. The numerator is b - a.",
)
def wrong_sign(points, labels):
    return -_scores(points, labels).mean()


@key.mistake(
    "gave a lone point a score of 1",
    caught_by="points alone in their clusters",
    hint="For a point alone in its cluster you set a = 0, which scores 1. Its score is 0.",
)
def lone_point_scores_one(points, labels):
    return _scores(points, labels, alone=1.0).mean()


@key.mistake(
    "left lone points out of the mean",
    caught_by="points alone in their clusters",
    hint="You skip points that are alone in their clusters. They score 0 and count in the mean.",
)
def skips_lone_points(points, labels):
    scores = _scores(points, labels, alone=np.nan)
    return np.nansum(scores) / max(1, np.isfinite(scores).sum())


@key.mistake(
    "averaged over clusters instead of points",
    caught_by="clusters of unequal size",
    hint="You average each cluster, then those averages. Take one mean over all the points.",
)
def mean_of_clusters(points, labels):
    scores = _scores(points, labels)
    return np.mean([scores[labels == label].mean() for label in set(labels)])


@key.mistake(
    "skipped zero distances",
    caught_by="duplicate points",
    hint="You leave out every distance of 0, and so a point's copies too. Skip it by its index.",
)
def skips_zero(points, labels):
    return _scores(points, labels, a=lambda own: own.sum() / max(1, (own > 0).sum())).mean()


@key.mistake(
    "divided 0 by 0",
    caught_by="clusters on top of each other",
    hint="When a and b are both 0 you divide 0 by 0. That point scores 0.",
)
def zero_over_zero(points, labels):
    return _scores(points, labels, ratio=lambda a, b: (b - a) / max(a, b)).mean()


@key.mistake(
    "passed over a cluster at distance 0",
    caught_by="a point on top of another cluster",
    hint="In finding b, you pass over a cluster whose mean distance is 0. Leave out the point's "
    "own cluster by its label, and no other.",
)
def skips_zero_b(points, labels):
    return _scores(points, labels, b=lambda groups: _least_mean(filter(np.any, groups))).mean()


@key.mistake(
    "scored 0 whenever b was 0",
    caught_by="a point on top of another cluster",
    hint="You give a point 0 whenever its b is 0. Unless a is 0 too, it scores -1.",
)
def zero_b_scores_zero(points, labels):
    return _scores(points, labels, ratio=lambda a, b: b and _ratio(a, b)).mean()
