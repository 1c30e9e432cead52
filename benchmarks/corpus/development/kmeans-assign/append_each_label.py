"""exceeds: np.append copies all earlier labels for every point."""

import numpy as np


def assign_clusters(points, centroids):
    labels = np.array([], dtype=int)
    for point in points:  # costly
        nearest = np.linalg.norm(centroids - point, axis=1).argmin()
        labels = np.append(labels, nearest)  # costly
    return labels
