"""exceeds: each point is added to its cluster by copying the cluster's whole array."""

import numpy as np


def closest(points, centres):
    return ((points[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)


def kmeans(points, centroids, max_iter):
    centres = centroids.copy()
    labels = closest(points, centres)
    for _ in range(max_iter):
        groups = [np.empty((0, points.shape[1])) for _ in centres]
        for point, c in zip(points, labels):  # costly
            groups[c] = np.vstack([groups[c], point])  # costly
        centres = np.array([g.mean(axis=0) if len(g) else old for g, old in zip(groups, centres)])
        before, labels = labels, closest(points, centres)
        if (before == labels).all():
            break
    return centres, labels
