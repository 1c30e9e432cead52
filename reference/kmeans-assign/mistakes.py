import numpy as np

from ..nearest import gaps
from .checks import key


@key.mistake(
    "used Manhattan distance",
    caught_by="distance is Euclidean",
    hint="You add up absolute differences, the Manhattan distance. Square them before you add.",
)
def manhattan(points, centroids):
    return np.abs(points[:, None] - centroids).sum(axis=2).argmin(axis=1)


@key.mistake(
    "summed the differences before squaring",
    caught_by="distance is Euclidean",
    hint="You add the differences first, so opposite signs cancel. Square each one, then add.",
)
def squared_sum(points, centroids):
    return np.abs((points[:, None] - centroids).sum(axis=2)).argmin(axis=1)


@key.mistake(
    "picked the farthest centroid",
    caught_by="two clear groups",
    hint="Each point gets its farthest centroid. Look for the smallest distance.",
)
def farthest(points, centroids):
    return gaps(points, centroids).argmax(axis=1)


@key.mistake(
    "took the minimum along the wrong axis",
    caught_by="two clear groups",
    hint="You find the nearest point to each centroid. Take the minimum along the other axis.",
)
def wrong_axis(points, centroids):
    return gaps(points, centroids).argmin(axis=0)


@key.mistake(
    "returned distances instead of labels",
    caught_by="three centroids in three dimensions",
    hint="You return the smallest distances. Return where they are: `argmin`, not `min`.",
)
def distances_for_labels(points, centroids):
    return gaps(points, centroids).min(axis=1)


@key.mistake(
    "assumed two dimensions",
    caught_by="many dimensions",
    hint="You use only the first two coordinates. Points have d of them, and d can be anything.",
)
def two_dimensions(points, centroids):
    return gaps(points[:, [0, 1]], centroids[:, [0, 1]]).argmin(axis=1)


@key.mistake(
    "used a large number as infinity",
    caught_by="very large coordinates",
    hint="Your search starts from a large number, and real distances can be larger. Use `np.inf`.",
)
def finite_infinity(points, centroids):
    distances = gaps(points, centroids)
    return np.where(distances.min(axis=1) < 1e6, distances.argmin(axis=1), 0)


@key.mistake(
    "skipped zero distances",
    caught_by="ties, duplicates and zero distances",
    hint="You skip a distance of 0, but a point that lies on a centroid belongs to that centroid.",
)
def skips_zero(points, centroids):
    distances = gaps(points, centroids)
    return np.where(distances > 0, distances, np.inf).argmin(axis=1)
