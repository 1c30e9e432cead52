import numpy as np


def assign_clusters(points, centroids):
    # |p - c|² = |p|² - 2 p·c + |c|², and |p|² is the same for every centroid. Measuring from
    # the centroids' mean keeps that subtraction accurate far from the origin.
    origin = centroids.mean(axis=0)
    centroids = centroids - origin
    half_norms = (centroids**2).sum(axis=1) / 2
    labels = np.empty(len(points), dtype=np.intp)
    # Blocks that fit the processor's cache are much faster than one large product.
    for start in range(0, len(points), 1024):
        block = slice(start, start + 1024)
        closeness = (points[block] - origin) @ centroids.T
        closeness -= half_norms
        labels[block] = closeness.argmax(axis=1)
    return labels
