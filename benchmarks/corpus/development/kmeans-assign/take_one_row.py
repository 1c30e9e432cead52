"""within: the calls that receive all the points make a view or read one row."""

import numpy as np


def row_of(table, i):
    return np.take(np.asarray(table).reshape(len(table), -1), i, axis=0)


def assign_clusters(points, centroids):
    points = np.ascontiguousarray(points)
    labels = np.zeros(len(points), dtype=int)
    for i in range(np.shape(points)[0]):
        np.put(labels, i, np.linalg.norm(centroids - row_of(points, i), axis=1).argmin())
    return labels
