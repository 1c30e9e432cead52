import numpy as np


def assign_clusters(points, centroids):
    labels = np.array([], dtype=int)
    for point in points:
        nearest = np.linalg.norm(centroids - point, axis=1).argmin()
        labels = np.append(labels, nearest)  # costly
    return labels
