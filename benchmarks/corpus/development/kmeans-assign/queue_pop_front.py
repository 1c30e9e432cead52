"""exceeds: pop(0) shifts the whole remaining list for every point."""

from scipy.spatial.distance import cdist


def assign_clusters(points, centroids):
    waiting = cdist(points, centroids).tolist()
    labels = []
    while waiting:  # costly
        gaps = waiting.pop(0)  # costly
        labels.append(gaps.index(min(gaps)))
    return labels
