"""exceeds: running totals by a direct convolution"""

import numpy as np


def kmeans_plusplus(points, k, rng):
    n = len(points)
    chosen, weights = [points[rng.integers(n)]], np.full(n, np.inf)
    while len(chosen) < k:
        weights = np.minimum(weights, ((points - chosen[-1]) ** 2).sum(axis=1))
        totals = np.convolve(weights, np.ones(n))[:n]  # costly
        chosen.append(points[np.argmax(totals > rng.random() * totals[-1])])
    return np.array(chosen)
