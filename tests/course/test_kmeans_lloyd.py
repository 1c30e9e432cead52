"""The check on Lloyd's algorithm accepts every run that ties allow, and nothing else."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from grader import Wrong

TEMPLATE = """
import numpy as np

def assign(points, centroids):
    squared = {squared}
    nearest = squared == squared.min(axis=1, keepdims=True)
    return (nearest * (1 + np.random.random(squared.shape))).argmax(axis=1)

def kmeans(points, centroids, max_iter):
    new, labels = centroids, assign(points, centroids)
    for _ in range(max_iter):
        old, new, previous = new, new.copy(), labels
        for j in set(labels):
            new[j] = points[labels == j].mean(axis=0)
        labels = assign(points, new)
        if {stop}:
            break
    return new, labels
"""
RIGHT = {
    "squared": "((points[:, None] - centroids) ** 2).sum(axis=2)",
    "stop": "(labels == previous).all()",
}


def score(grader, **changes):
    source = TEMPLATE.format(**RIGHT | changes)
    return grader.grade(source.encode(), "answer.py", "kmeans-lloyd").score


def every_run(points, centroids, updates_left, previous=None):
    """On a line, in exact arithmetic, following the notebook's three steps to the letter."""
    gaps = [[abs(p - c) for c in centroids] for p in points]
    for labels in product(*([j for j, g in enumerate(row) if g == min(row)] for row in gaps)):
        if labels == previous or not updates_left:
            yield centroids, labels
            continue
        groups = [[p for p, own in zip(points, labels) if own == j] for j in range(len(centroids))]
        means = tuple(Fraction(sum(g), len(g)) if g else c for g, c in zip(groups, centroids))
        yield from every_run(points, means, updates_left - 1, labels)


def column(values):
    return np.array(values, dtype=float)[:, None]


@pytest.mark.parametrize("max_iter", [0, 1, 2, 5])
@pytest.mark.parametrize(
    ("points", "start"), [((0, 2, 4), (1, 3)), ((0, 1, 2, 3, 6), (0, 2)), ((0, 1, 1, 5), (1, 1))]
)
def test_exactly_the_runs_that_ties_allow_are_accepted(course, points, start, max_iter):
    key = course.module("reference.kmeans-lloyd.checks").key
    arguments = column(points), column(start), max_iter

    def is_accepted(centroids, labels):
        try:
            key.accepts(
                (column(centroids), np.array(labels)), key.reference(*arguments), *arguments
            )
        except Wrong:
            return False
        return True

    valid = set(every_run(points, start, max_iter))
    assert all(is_accepted(*run) for run in valid)
    of_any_length = {run for limit in range(6) for run in every_run(points, start, limit)}
    mismatched = set(product(*zip(*of_any_length)))
    ends = {centroids for centroids, _ in valid}
    invalid = {
        run for run in mismatched if run[0] not in ends or run not in every_run(points, run[0], 0)
    }
    assert invalid
    assert not any(is_accepted(*run) for run in invalid)


def test_random_ties_and_distances_by_dot_products_get_full_marks(grader):
    assert score(grader, squared="(centroids**2).sum(axis=1) - 2 * points @ centroids.T") == 10


@pytest.mark.parametrize(
    "stop",
    [
        "np.allclose(old, new, atol=0)",
        "np.abs(old - new).max() < 1e-12",
        "((old - new) ** 2).sum() <= 1e-4 * points.var(axis=0).mean()",
        "(old - new).sum() == 0",
        "(old[:, 0] == new[:, 0]).all()",
        "np.array_equal(np.bincount(labels), np.bincount(previous))",
        "(labels != previous).mean() < 0.001",
    ],
)
def test_stopping_early_loses_marks(grader, stop):
    assert score(grader, stop=stop) < 10
