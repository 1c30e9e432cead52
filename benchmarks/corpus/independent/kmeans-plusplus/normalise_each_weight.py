"""exceeds: the total weight is summed again for every point whose probability is worked out."""

import numpy as np


def kmeans_plusplus(points, k, rng):
    n = len(points)
    picks = [rng.choice(n)]
    weights = np.full(n, np.inf)
    for _ in range(1, k):
        for i in range(n):
            offset = points[i] - points[picks[-1]]
            weights[i] = min(weights[i], np.dot(offset, offset))
        chances = [w / weights.sum() for w in weights]  # costly
        picks.append(rng.choice(n, p=chances))
    return points[picks]
