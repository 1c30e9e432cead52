"""exceeds: star-unpacking copies the rest of the list for every point."""

from math import dist


def assign_clusters(points, centroids):
    centres, waiting, labels = centroids.tolist(), points.tolist(), []
    while waiting:
        p, *waiting = waiting  # costly
        labels.append(min(range(len(centres)), key=lambda j: dist(p, centres[j])))
    return labels
