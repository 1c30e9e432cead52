"""exceeds: each cumulative weight is summed from scratch."""

import numpy as np


def kmeans_plusplus(points, k, rng):
    n = len(points)
    picks, d2 = [rng.integers(n)], np.full(n, np.inf)
    for _ in range(k - 1):
        d2 = np.minimum(d2, ((points - points[picks[-1]]) ** 2).sum(axis=1))
        cdf = np.array([d2[: i + 1].sum() for i in range(n)])  # costly
        picks.append(np.argmax((cdf > rng.random() * cdf[-1]) & (d2 > 0)))
    return points[picks]
