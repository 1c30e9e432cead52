"""exceeds: np.append copies all the labels so far for every point, beside a slow linear loop."""

import numpy as np


def assign_clusters(points, centroids):
    labels = np.array([])
    for point in points:  # costly
        gaps = []
        for centroid in centroids:
            gaps.append(np.sqrt(np.sum((point - centroid) ** 2)))
        labels = np.append(labels, np.argmin(gaps))  # costly
    return labels
