import numpy as np

from ..nearest import gaps
from .checks import depths, elbow_key, inertia_key
from .solution import elbow, inertia


@inertia_key.mistake(
    "summed the distances without squaring",
    caught_by="two clusters",
    hint="You add up the distances. Inertia adds up their squares.",
)
def unsquared(points, labels, centroids):
    return np.linalg.norm(points - centroids[labels], axis=1).sum()


@inertia_key.mistake(
    "took the mean instead of the sum",
    caught_by="two clusters",
    hint="You divide by the number of points. Inertia is the sum, not the mean.",
)
def mean_for_sum(points, labels, centroids):
    return inertia(points, labels, centroids) / len(points)


@inertia_key.mistake(
    "took the square root of the sum",
    caught_by="two clusters",
    hint="You return the square root of the inertia, as `np.linalg.norm` of a whole array does.",
)
def root_of_sum(points, labels, centroids):
    return np.sqrt(inertia(points, labels, centroids))


@inertia_key.mistake(
    "measured to the nearest centroid",
    caught_by="a label that is not the nearest",
    hint="You measure to each point's nearest centroid. Measure to the one that its label names.",
)
def ignores_labels(points, labels, centroids):
    return (gaps(points, centroids).min(axis=1) ** 2).sum()


@inertia_key.mistake(
    "measured to each cluster's mean",
    caught_by="any labels and centroids",
    hint="You measure to each cluster's mean. Use the centroids that you are given.",
)
def ignores_centroids(points, labels, centroids):
    return sum(points[labels == j].var(axis=0).sum() * (labels == j).sum() for j in set(labels))


@elbow_key.mistake(
    "returned the index instead of k",
    caught_by="a clear bend",
    hint="You return the position in the array. `inertias[i]` is for k = i + 1.",
)
def index_for_k(inertias):
    return elbow(inertias) - 1


@elbow_key.mistake(
    "counted distance above the line",
    caught_by="values above the line",
    hint="You take the absolute distance from the line. Keep the sign: only below counts.",
)
def either_side(inertias):
    return np.abs(depths(inertias)).argmax() + 1


@elbow_key.mistake(
    "looked above the line",
    caught_by="a clear bend",
    hint="You find the value farthest above the line. Subtract the other way round.",
)
def wrong_side(inertias):
    return depths(inertias).argmin() + 1


@elbow_key.mistake(
    "took the largest drop for the elbow",
    caught_by="a gradual bend",
    hint="You pick the k after the largest drop. Measure each value against the straight line.",
)
def largest_drop(inertias):
    return np.diff(inertias).argmin() + 2


@elbow_key.mistake(
    "took the largest second difference for the elbow",
    caught_by="a gradual bend",
    hint="You pick the sharpest local bend. Measure each value against the straight line.",
)
def second_difference(inertias):
    return np.diff(inertias, 2).argmax() + 2
