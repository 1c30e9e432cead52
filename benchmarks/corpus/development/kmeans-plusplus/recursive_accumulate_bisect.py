"""within: each of the k draws measures every point against at most k centres."""

import math
from bisect import bisect_right
from itertools import accumulate


def kmeans_plusplus(points, k, rng):
    rows = points.tolist()

    def draw(count):
        """Return `count` centres and each point's squared distance from the nearest."""
        if count == 1:
            chosen, weights = [], [math.inf] * len(rows)
            pick = rows[int(rng.integers(len(rows)))]
        else:
            chosen, weights = draw(count - 1)
            running = list(accumulate(weights))
            pick = rows[bisect_right(running, rng.random() * running[-1])]
        return chosen + [pick], [min(w, math.dist(p, pick) ** 2) for w, p in zip(weights, rows)]

    return draw(k)[0]
