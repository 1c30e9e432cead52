import numpy as np


def kmeans(points, centroids, max_iter):
    centroids = centroids.copy()
    labels = np.linalg.norm(points[:, None] - centroids, axis=2).argmin(axis=1)
    for _ in range(max_iter):
        for label in labels:
            centroids[label] = points[labels == label].mean(axis=0)  # costly
        labels = np.linalg.norm(points[:, None] - centroids, axis=2).argmin(axis=1)
    return centroids, labels
