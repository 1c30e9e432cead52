"""Judging the draws by their frequencies. exercises/frequencies.py bounds the false alarms.

Given what each run drew before, its next draws are independent and have known probabilities.
So the bound holds for the tallies of each draw, and their number is fixed in advance.
"""

from functools import partial

import numpy as np

from grader import Wrong

from ...exercises.frequencies import Tally, beyond_chance, chance_of, sample
from ...exercises.picks import are_different_points, rows_picked
from ..nearest import gaps

# Each rule turns the (chosen, n) distances from the centroids so far into a weight for each point.
RIGHT_RULE = "squared distance"
RULES = {
    RIGHT_RULE: lambda d: d.min(axis=0) ** 2,
    "plain_distance": lambda d: d.min(axis=0),
    "fourth_power": lambda d: d.min(axis=0) ** 4,
    "farthest_first": lambda d: 1.0 * (d.min(axis=0) == d.min(axis=0).max()),
    "summed_squares": lambda d: (d**2).sum(axis=0),
    "latest_centroid": lambda d: d[-1] ** 2,
    "uniform_draws": lambda d: np.ones(d.shape[1]),
}
_LEVELS = (0.01, 0.03, 0.1, 0.2, 0.4, 0.6)
_PLAUSIBLE = 1e-3


def right_frequencies(points, ask, first_seed, diagnose=False):
    """With `diagnose`, the points are ones on which no two of the rules look alike."""
    answers, stray = sample(ask, partial(tallies, points), first_seed)
    if stray:
        raise Wrong(str(stray), mistake=_diagnosis(points, answers) if diagnose else None)
    for answer in _distinct(answers)[0]:
        are_different_points(answer, points)


def right_in_a_crowd(points, ask, first_seed):
    """For two draws among too many points to tally one by one."""
    _, stray = sample(ask, partial(crowd_tallies, points), first_seed)
    if stray:
        raise Wrong(str(stray))


def crowd_tallies(points, answers):
    """The first draw by its place in the array, and the second by its rank in distance."""
    n, runs = len(points), len(answers)
    first, second = np.array(rows_picked(answers, points)).T
    weights = gaps(points[first], points) ** 2
    ranks = (weights < weights[np.arange(runs), second, None]).sum(axis=1)
    shares = np.sort(weights).cumsum(axis=1) / weights.sum(axis=1, keepdims=True)
    found = [Tally("draw 0 was in the first half", (first < n // 2).sum(), runs, n // 2 / n)]
    for nearest in (n // 3, 2 * n // 3, n - 1):
        event = f"draw 1 was among the nearest {nearest}"
        found.append(Tally(event, (ranks < nearest).sum(), runs, shares[:, nearest - 1].mean()))
    return found


def tallies(points, answers, rule=RIGHT_RULE):
    """For each draw: how often it gave each row, each row after each other, and a long shot."""
    distinct, repeats = _distinct(answers)
    picks = np.array(rows_picked(distinct, points))
    places, distances, found = np.arange(len(points)), gaps(points, points), []
    for turn, drawn in enumerate(picks.T):
        chances = np.array([_chances(distances, chosen, rule) for chosen in picks[:, :turn]])
        hits = drawn[:, None] == places
        # A draw that repeats a point is judged apart, so that it cannot hide the rule behind it.
        runs = repeats * (drawn[:, None] != picks[:, :turn]).all(axis=1)
        found += _by_column(f"draw {turn} was row", hits, chances, runs)
        if turn:
            for row in places:
                after = runs * (picks[:, turn - 1] == row)
                found += _by_column(f"draw {turn}, after row {row}, was row", hits, chances, after)
            unlikely = chances[:, :, None] < _LEVELS
            pooled = [(x[:, :, None] * unlikely).sum(axis=1) for x in (hits, chances)]
            found += _by_column(f"draw {turn} had a chance below level", *pooled, runs)
    return found


def _distinct(answers):
    return np.unique(answers, axis=0, return_counts=True)


def _chances(distances, chosen, rule):
    """Copies of a point pool their chances in the first of them."""
    weights = np.ones(len(distances))
    if len(chosen):
        weights = RULES[rule](distances[chosen]) * (distances[chosen].min(axis=0) > 0)
    return np.bincount(distances.argmin(axis=1), weights, len(weights)) / weights.sum()


def _by_column(event, hits, chances, runs):
    total = int(runs.sum())
    columns = zip((runs @ hits).tolist(), (runs @ chances / max(total, 1)).tolist())
    return [Tally(f"{event} {i}", seen, total, p) for i, (seen, p) in enumerate(columns)]


def _diagnosis(points, answers):
    if beyond_chance(tallies(points, [answer[:1] for answer in answers])):
        return "uneven_first_draw" if len(_distinct(answers)[0]) > 1 else "own_seed"
    fit, rule = max((chance_of(tallies(points, answers, rule)), rule) for rule in RULES)
    return rule if fit > _PLAUSIBLE else None
