"""exceeds: squared lengths are read off the diagonal of an n by n product."""

import numpy as np


def assign_clusters(points, centroids):
    best = np.full(len(points), np.inf)
    labels = np.zeros(len(points), dtype=int)
    for j, c in enumerate(centroids):  # costly
        X = points - c
        squared = np.diag(X @ X.T)  # costly
        labels[squared < best] = j
        best = np.minimum(best, squared)
    return labels
