import numpy as np


def update_centroids(points, labels, centroids):
    k = len(centroids)
    # Adding up offsets from the overall mean keeps the sums accurate far from the origin.
    origin = points.mean(axis=0)
    sums = np.column_stack([np.bincount(labels, column, k) for column in (points - origin).T])
    sizes = np.bincount(labels, minlength=k)[:, None]
    return np.where(sizes > 0, origin + sums / np.maximum(sizes, 1), centroids)
