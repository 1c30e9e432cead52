"""exceeds: recounts the cluster's size for every point."""

import numpy as np


def update_centroids(points, labels, centroids):
    new = centroids.copy()
    new[np.unique(labels)] = 0
    for p, c in zip(points, labels):
        share = 1 / np.count_nonzero(labels == c)  # costly
        for axis in range(len(p)):
            new[c, axis] += share * p[axis]
    return new
