"""exceeds: computes all distances among points and centroids, then keeps one corner."""

import numpy as np
from scipy.spatial.distance import cdist


def assign_clusters(points, centroids):
    k = len(centroids)
    everything = np.vstack([centroids, points])
    labels = []
    for start in range(k, len(everything), 256):
        block = cdist(everything[start : start + 256], everything)  # costly
        labels.extend(block[:, :k].argmin(axis=1))
    return labels
