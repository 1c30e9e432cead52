"""within: the rest of the array is sliced as a view, and each batch costs a constant."""

import numpy as np
from scipy.spatial.distance import cdist


def batches(array, size=4):
    while np.size(array):
        head, array = np.split(array, [size])
        yield head


def assign_clusters(points, centroids):
    return np.concatenate([cdist(batch, centroids).argmin(axis=1) for batch in batches(points)])
