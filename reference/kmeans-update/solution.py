import numpy as np


def update_centroids(points, labels, centroids):
    k = len(centroids)
    sizes = np.bincount(labels, minlength=k)[:, None]
    sums = np.column_stack([np.bincount(labels, column, minlength=k) for column in points.T])
    return np.where(sizes > 0, sums / np.maximum(sizes, 1), centroids)
