import numpy as np


def kmeans_plusplus(points, k, rng):
    chosen = [rng.integers(len(points))]
    # Each point's squared distance from the nearest centroid so far. Only the newest can lower it.
    weights = np.full(len(points), np.inf)
    for _ in range(k - 1):
        weights = np.minimum(weights, ((points - points[chosen[-1]]) ** 2).sum(axis=1))
        chosen.append(rng.choice(len(points), p=weights / weights.sum()))
    return points[chosen]
