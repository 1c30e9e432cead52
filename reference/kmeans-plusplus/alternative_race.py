import numpy as np


def kmeans_plusplus(points, k, rng):
    """Of exponential waits with these rates, each is the shortest in proportion to its rate."""
    chosen, rates = [], np.ones(len(points))
    for _ in range(k):
        chosen.append((rates / rng.exponential(size=len(points))).argmax())
        rates = ((points[:, None] - points[chosen]) ** 2).sum(axis=2).min(axis=1)
    return points[chosen]
