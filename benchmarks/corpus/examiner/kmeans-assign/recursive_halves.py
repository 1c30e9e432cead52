"""within: halving with concatenation is n log n."""

import numpy as np


def assign_clusters(points, centroids):
    if len(points) <= 2:
        return np.array([np.linalg.norm(centroids - p, axis=1).argmin() for p in points], dtype=int)
    left, right = np.array_split(points.copy(), 2)
    return np.concatenate([assign_clusters(left, centroids), assign_clusters(right, centroids)])
