"""within: sorts the n*k point-centroid pairs once."""

import numpy as np
from scipy.spatial.distance import cdist


def assign_clusters(points, centroids):
    table = cdist(points, centroids)
    chosen = {}
    for i, j in zip(*np.unravel_index(np.argsort(table, axis=None), table.shape)):
        if i not in chosen.keys():
            chosen[i] = j
    return np.array([j for _, j in sorted(chosen.items())], dtype=float)
