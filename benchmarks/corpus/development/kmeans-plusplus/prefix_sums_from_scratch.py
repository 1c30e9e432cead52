"""exceeds: every running total is summed again from the first weight."""

import numpy as np


def kmeans_plusplus(points, k, rng):
    n = len(points)
    chosen = [rng.integers(n)]
    weights = np.full(n, np.inf)
    while len(chosen) < k:
        weights = np.minimum(weights, ((points - points[chosen[-1]]) ** 2).sum(axis=1))
        running = np.zeros(n)
        for i in range(n):  # costly
            running[i] = weights[: i + 1].sum()  # costly
        candidates = np.flatnonzero(weights)
        target = rng.random() * running[candidates[-1]]
        chosen.append(candidates[np.argmax(running[candidates] >= target)])
    return points[chosen]
