"""within: np.append never copies more than 1000 labels"""

import numpy as np


def nearest(point, centroids):
    return int(((centroids - point) ** 2).sum(axis=1).argmin())


def assign_clusters(points, centroids):
    parts = []
    for start in range(0, len(points), 1000):
        part = np.array([], dtype=int)
        for point in points[start : start + 1000]:
            part = np.append(part, nearest(point, centroids))
        parts.append(part)
    return np.concatenate(parts)
