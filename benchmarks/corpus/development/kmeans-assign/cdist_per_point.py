"""exceeds: the full table of distances is computed again for every point."""

from scipy.spatial.distance import cdist


def assign_clusters(points, centroids):
    n = len(points)
    return [cdist(points, centroids)[i].argmin() for i in range(n)]  # costly
