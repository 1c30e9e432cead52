"""The judges of linkages and of DIANA, against slow judges that follow the definitions."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from grader import Wrong


def accepts(judge, *arguments):
    try:
        judge(*arguments)
    except Wrong:
        return False
    return True


class Forest:
    """Clusters measured from their points, with no update formula."""

    def __init__(self, points, method):
        self.method, self.count = method, len(points)
        self.members = {i: point[None] for i, point in enumerate(points)}
        self.midpoints = dict(enumerate(points))

    def distance(self, i, j):
        a, b = self.members[i], self.members[j]
        if combine := {"single": np.min, "complete": np.max, "average": np.mean}.get(self.method):
            return combine(cdist(a, b))
        if self.method == "median":
            return np.linalg.norm(self.midpoints[i] - self.midpoints[j])
        weight = 2 * len(a) * len(b) / (len(a) + len(b)) if self.method == "ward" else 1
        return weight**0.5 * np.linalg.norm(a.mean(axis=0) - b.mean(axis=0))

    def pairs(self):
        return {pair: self.distance(*pair) for pair in combinations(self.members, 2)}

    def merge(self, i, j):
        self.members[self.count] = np.vstack([self.members.pop(i), self.members.pop(j)])
        self.midpoints[self.count] = (self.midpoints[i] + self.midpoints[j]) / 2
        self.count += 1
        return len(self.members[self.count - 1])


def careless_linkage(points, method, rng):
    """Breaks ties at random, and now and then takes a pair from the second lowest distance."""
    forest, rows = Forest(points, method), []
    while pairs := forest.pairs():
        levels = np.unique(np.round(list(pairs.values()), 9))
        level = levels[:2].max() if rng.random() < 0.15 else levels[0]
        i, j = rng.choice([pair for pair, gap in pairs.items() if abs(gap - level) < 1e-8])
        rows.append([*rng.permutation([i, j]), pairs[i, j], forest.merge(i, j)])
    return np.array(rows, dtype=float)


def brute_force_replay(linkage, points, method):
    forest, tolerance = Forest(points, method), 1e-6 * cdist(points, points).max()
    for a, b, height, size in linkage:
        pairs, pair = forest.pairs(), (min(a, b), max(a, b))
        if pair not in pairs or pairs[pair] > min(pairs.values()) + tolerance:
            return False
        if abs(height - pairs[pair]) > tolerance or size != forest.merge(*pair):
            return False
    return True


@pytest.mark.parametrize("method", ["single", "complete", "average", "ward", "centroid", "median"])
def test_replay_agrees_with_brute_force_on_tied_inputs(course, method):
    replay, rng = course.module("reference.replay").replay, np.random.default_rng(1)
    verdicts = []
    for _ in range(120):
        points = rng.integers(0, 3, (rng.integers(2, 9), rng.integers(1, 4))).astype(float)
        linkage = careless_linkage(points, method, rng)
        if rng.random() < 0.25:
            linkage[rng.integers(len(linkage)), rng.integers(4)] += rng.choice([-1, 1e-3, 1])
        verdicts.append(accepts(replay, linkage, cdist(points, points), method))
        assert verdicts[-1] == brute_force_replay(linkage, points, method), (points, linkage)
    assert 30 < sum(verdicts) < 90


def test_replay_names_the_closer_pair(course):
    line = np.array([[0.0], [4], [10], [12.5]])
    linkage = np.array([[0, 1, 4, 2], [2, 3, 2.5, 2], [4, 5, 6, 4]])
    with pytest.raises(Wrong, match="Row 0 joins 0 and 1 at 4, but 2 and 3 are closer, at 2.5"):
        course.module("reference.replay").replay(linkage, cdist(line, line))


def every_diana_run(d):
    """For k = 1, 2 and so on, each partition that some run reaches, in exact arithmetic."""

    def best(scores):
        return [item for item, score in scores.items() if score == max(scores.values())]

    def mean(point, others):
        return Fraction(sum(d[point][other] for other in others), len(others))

    def splits(group, rest):
        excess = {p: mean(p, rest - {p}) - mean(p, group) for p in rest if len(rest) > 1}
        largest = max(excess.values(), default=-1)
        if largest <= 0:
            yield {group, rest}
        if largest >= 0:
            for p in best(excess):
                yield from splits(group | {p}, rest - {p})

    def successors(clusters):
        widths = {c: max(d[p][q] for p in c for q in c) for c in clusters if len(c) > 1}
        for c in best(widths):
            for first in best({p: mean(p, c - {p}) for p in c}):
                for parts in splits(frozenset([first]), c - {first}):
                    yield clusters - {c} | parts

    reached = {frozenset([frozenset(range(len(d)))])}
    while reached:
        yield reached
        reached = {after for clusters in reached for after in successors(clusters)}


def every_labelling(n):
    labellings = [[0]]
    for _ in range(n - 1):
        labellings = [[*old, label] for old in labellings for label in range(max(old) + 2)]
    return np.array(labellings)


@pytest.mark.parametrize("seed", range(8))
def test_diana_accepts_exactly_what_tied_choices_lead_to(course, seed):
    judge = course.module("reference.divisive_runs").some_diana_run
    divisive_clustering = course.module("reference.divisive.solution").divisive_clustering
    points = np.random.default_rng(seed).integers(0, 2 + seed % 4, (6, 1 + seed % 3))
    distances = cdist(points, points, "cityblock")
    runs = dict(enumerate(every_diana_run(distances.astype(int).tolist()), 1))

    def is_reached(labels, k):
        return {frozenset(np.flatnonzero(labels == label)) for label in labels} in runs[k]

    for labels in every_labelling(6):
        k = labels.max() + 1
        # A tenth has no exact float, so the judge meets rounding too.
        assert accepts(judge, 7 - labels, distances * 0.1, k) == is_reached(labels, k), labels
    for k in runs:
        assert is_reached(divisive_clustering(distances, k), k)
        assert not accepts(judge, divisive_clustering(distances, k), distances, k + 1)
