"""Random answers cannot be compared one by one, so the checks name these mistakes themselves."""

import numpy as np

from ..nearest import gaps
from .checks import key
from .distribution import RIGHT_RULE, RULES

WEIGHTS = "each draw is weighted by the nearest centroid"


def _draw(points, k, rng, rule=RIGHT_RULE, first=None):
    chosen = [rng.integers(len(points)) if first is None else first]
    while len(chosen) < k:
        weights = RULES[rule](gaps(points[chosen], points))
        chosen.append(rng.choice(len(points), p=weights / weights.sum()))
    return points[chosen]


@key.mistake(
    "weighted by the distance, not its square",
    caught_by=WEIGHTS,
    hint="Your chances are in proportion to the distance. They should follow its square.",
)
def plain_distance(points, k, rng):
    return _draw(points, k, rng, "plain_distance")


@key.mistake(
    "favoured far points too much",
    caught_by=WEIGHTS,
    hint="Your draws favour far points too much. Is the distance squared twice, or do you keep "
    "the best of several draws?",
)
def fourth_power(points, k, rng):
    return _draw(points, k, rng, "fourth_power")


@key.mistake(
    "always took the farthest point",
    caught_by=WEIGHTS,
    hint="You always take the farthest point. K-Means++ draws at random, and only favours it.",
)
def farthest_first(points, k, rng):
    return _draw(points, k, rng, "farthest_first")


@key.mistake(
    "summed the squared distances over the centroids",
    caught_by=WEIGHTS,
    hint="Far centroids affect your weights, as in a sum over them all. Use only the nearest.",
)
def summed_squares(points, k, rng):
    return _draw(points, k, rng, "summed_squares")


@key.mistake(
    "measured only from the latest centroid",
    caught_by=WEIGHTS,
    hint="You measure from the latest centroid alone. Use the nearest of all those chosen so far.",
)
def latest_centroid(points, k, rng):
    return _draw(points, k, rng, "latest_centroid")


@key.mistake(
    "drew every centroid uniformly",
    caught_by=WEIGHTS,
    hint="Near and far points have the same chance. Only the first draw should be uniform.",
)
def uniform_draws(points, k, rng):
    return _draw(points, k, rng, "uniform_draws")


@key.mistake(
    "did not draw the first centroid uniformly",
    caught_by="the first draw is uniform",
    hint="Your first row is not equally likely to be any point. Draw it from all n rows "
    "(`rng.integers` leaves out its upper end), and keep the rows in the order drawn.",
)
def uneven_first_draw(points, k, rng):
    return _draw(points, k, rng, first=0)


@key.mistake(
    "did not take the randomness from rng",
    caught_by="all the randomness comes from rng",
    hint="Some draw does not come from `rng`. Call its methods, not `np.random`'s or `random`'s.",
)
def global_randomness(points, k, rng):
    return _draw(points, k, np.random.default_rng())


@key.mistake(
    "gave the same answer for every rng",
    caught_by="all the randomness comes from rng",
    hint="Your answer never varies. Draw from the `rng` that you are given, and set no seed.",
)
def own_seed(points, k, rng):
    return _draw(points, k, np.random.default_rng(42))
