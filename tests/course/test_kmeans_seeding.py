"""The test of kmeans_plusplus's distribution: fair to any right way of drawing, and sharp."""

import numpy as np
import pytest
from scipy.stats import binom

from grader.checks.judging import asks_again

TEMPLATE = """
import random
import numpy as np

def kmeans_plusplus(points, k, rng):
    n = len(points)
    chosen = [{first}]
    while len(chosen) < k:
        squared = ((points[:, None] - points[chosen]) ** 2).sum(axis=2)
        weights = {weights}
        chosen.append({draw})
    return points[chosen]
"""
RIGHT = {
    "first": "int(rng.random() * n)",
    "weights": "squared.min(axis=1)",
    "draw": "np.searchsorted(weights.cumsum(), rng.random() * weights.sum(), side='right')",
}


def graded(grader, changes):
    source = TEMPLATE.format(**RIGHT | changes)
    return grader.grade(source.encode(), "answer.py", "kmeans-plusplus")


def test_a_right_solution_fails_less_than_once_in_a_million(course, grader):
    """Adds up exact binomial tails, so it does not rest on the inequality that the checks use."""
    frequencies = course.module("exercises.frequencies")
    suite = grader.marking(course.exercise("kmeans-plusplus")).suite
    tests = sum(asks_again(check.trials[0].accepts) for check in suite.checks)

    def false_alarm(events, runs, p):
        counts = np.arange(runs + 1)
        tallies = [frequencies.Tally("", int(seen), runs, p) for seen in counts]
        limit = frequencies.surprise_limit(events)
        return events * binom.pmf(counts, runs, p)[[t.surprise > limit for t in tallies]].sum()

    worst = max(
        false_alarm(events, runs, p)
        for events in (4, 12, 150)
        for runs in (3, 40, *frequencies.LOOKS)
        for p in (1e-9, 1e-4, 0.01, 0.1, 1 / 3, 0.5, 0.97)
    )
    assert 0 < worst * len(frequencies.LOOKS) <= frequencies.FALSE_ALARM
    assert 0 < tests * frequencies.FALSE_ALARM < 1e-6


@pytest.mark.parametrize(
    "changes",
    [
        {
            "first": "rng.permutation(n)[0]",
            "draw": "(np.log(weights) + rng.gumbel(size=n)).argmax()",
        },
        {"draw": "random.Random(int(rng.integers(2**62))).choices(range(n), weights)[0]"},
    ],
    ids=["Gumbel noise", "a generator seeded from rng"],
)
def test_any_way_of_drawing_from_rng_gets_full_marks(grader, changes):
    assert graded(grader, changes).score == 10


@pytest.mark.parametrize(
    ("mistake", "changes"),
    [
        ("plain_distance", {"weights": "np.sqrt(squared.min(axis=1))"}),
        ("farthest_first", {"draw": "weights.argmax()"}),
        ("summed_squares", {"weights": "squared.sum(axis=1) * squared.all(axis=1)"}),
        ("uneven_first_draw", {"first": "rng.integers(max(1, n - 1))"}),
        ("global_randomness", {"first": "random.randrange(n)"}),
    ],
)
def test_a_wrong_distribution_loses_marks_and_is_named(grader, mistake, changes):
    result = graded(grader, changes)
    assert result.score < 10
    assert [known.name for known in result.mistakes] == [mistake]
