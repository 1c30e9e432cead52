"""exceeds: it computes the distances between all pairs of points and keeps only one corner."""

import numpy as np
from scipy.spatial.distance import pdist, squareform


def assign_clusters(points, centroids):
    k = len(centroids)
    everything = np.vstack([centroids, points])
    table = squareform(pdist(everything))  # costly
    return table[k:, :k].argmin(axis=1)
