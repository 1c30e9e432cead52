import numpy as np


def kmeans(points, centroids, max_iter):
    rng, centroids, labels = np.random.default_rng(0), centroids.copy(), None
    for updates in range(max_iter + 1):
        squared = ((points[:, None] - centroids) ** 2).sum(axis=2)
        is_nearest = squared == squared.min(axis=1, keepdims=True)
        previous, labels = labels, (is_nearest * (1 + rng.random(squared.shape))).argmax(axis=1)
        if updates == max_iter or np.array_equal(labels, previous):
            break
        for j in np.unique(labels):
            centroids[j] = points[labels == j].mean(axis=0)
    return centroids, labels
