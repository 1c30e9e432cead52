"""within: every draw remeasures all points against all chosen ones, but k is fixed."""

from bisect import bisect_right
from itertools import accumulate


def squared(p, q):
    return sum((a - b) ** 2 for a, b in zip(p, q))


def kmeans_plusplus(points, k, rng):
    rows = points.tolist()
    chosen = [rows[rng.integers(len(rows))]]
    while len(chosen) < k:
        wheel = list(accumulate(min(squared(p, c) for c in chosen) for p in rows))
        chosen.append(rows[bisect_right(wheel, rng.random() * wheel[-1])])
    return chosen
