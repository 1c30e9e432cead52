import numpy as np

from .checks import key
from .solution import cluster_distance


def from_pairs(across, a, b, method):
    """Single, complete and average from the given distances, and Ward as it should be."""
    if method == "ward":
        return cluster_distance(a, b, method)
    return {"single": np.min, "complete": np.max, "average": np.mean}[method](across)


def gap(a, b):
    return np.linalg.norm(a.mean(axis=0) - b.mean(axis=0))


@key.mistake(
    "used Manhattan distance",
    caught_by="clusters of unequal size",
    hint="You add the coordinates' differences. Square them, add them, and take the root.",
)
def manhattan(a, b, method):
    return from_pairs(np.abs(a[:, None] - b).sum(axis=2), a, b, method)


@key.mistake(
    "returned squared distances",
    caught_by="clusters of unequal size",
    hint="Your distances are squared. Take the root of each before you combine them.",
)
def squared(a, b, method):
    if method == "ward":
        return cluster_distance(a, b, method) ** 2
    return from_pairs(np.square(a[:, None] - b).sum(axis=2), a, b, method)


@key.mistake(
    "measured between the means for average",
    caught_by="clusters of unequal size",
    hint="You take the distance between the means. Average linkage is the mean of the distances.",
)
def average_of_means(a, b, method):
    return gap(a, b) if method == "average" else cluster_distance(a, b, method)


@key.mistake(
    "divided by the number of points for average",
    caught_by="clusters of unequal size",
    hint="You divide by |a| + |b|. There are |a| times |b| pairs.",
)
def average_over_points(a, b, method):
    factor = len(a) * len(b) / (len(a) + len(b)) if method == "average" else 1
    return factor * cluster_distance(a, b, method)


@key.mistake(
    "used the distance between the means for Ward",
    caught_by="clusters of unequal size",
    hint="Your Ward distance is just the gap between the means. Weight it by the two sizes.",
)
def ward_without_sizes(a, b, method):
    return gap(a, b) if method == "ward" else cluster_distance(a, b, method)


@key.mistake(
    "left the 2 out of Ward's height",
    caught_by="clusters of unequal size",
    hint="Your Ward distance is too small by √2. Two single points are at their plain distance.",
)
def ward_without_two(a, b, method):
    return cluster_distance(a, b, method) / (2**0.5 if method == "ward" else 1)


@key.mistake(
    "returned Ward's rise in inertia",
    caught_by="clusters of unequal size",
    hint="For Ward you return the rise in inertia. The height is the root of twice that.",
)
def ward_as_inertia(a, b, method):
    distance = cluster_distance(a, b, method)
    return distance**2 / 2 if method == "ward" else distance


@key.mistake(
    "skipped zero distances",
    caught_by="a point in both clusters",
    hint="You leave out distances of 0. Here there is no diagonal to skip: every pair counts.",
)
def skips_zero(a, b, method):
    across = np.linalg.norm(a[:, None] - b, axis=2)
    return from_pairs(across[across > 0], a, b, method)


@key.mistake(
    "used a large number as infinity",
    caught_by="very large distances",
    hint="Your search for the least distance starts from a large number. Start from `np.inf`.",
)
def finite_infinity(a, b, method):
    distance = cluster_distance(a, b, method)
    return min(distance, 1e6) if method == "single" else distance
