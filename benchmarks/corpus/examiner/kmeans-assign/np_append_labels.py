"""exceeds: np.append copies all earlier labels for each point."""

import numpy as np


def assign_clusters(points, centroids):
    labels = np.array([], dtype=int)
    for p in points:
        gaps = [np.linalg.norm(p - c) for c in centroids]
        labels = np.append(labels, gaps.index(min(gaps)))  # costly
    return labels
