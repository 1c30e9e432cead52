"""within: recomputes all distances for each of the k draws, n*k^2."""

import bisect
import itertools


def kmeans_plusplus(points, k, rng):
    rows = [tuple(p) for p in points.tolist()]
    chosen = [rows[rng.integers(len(rows))]]
    while len(chosen) < k:
        weights = (min(sum((x - y) ** 2 for x, y in zip(p, c)) for c in chosen) for p in rows)
        running = list(itertools.accumulate(weights))
        chosen.append(rows[bisect.bisect_right(running, rng.random() * running[-1])])
    return chosen
