"""exceeds: every point compares all the labels to learn the size of its cluster."""

import numpy as np


def update_centroids(points, labels, centroids):
    means = centroids.copy()
    means[np.unique(labels)] = 0.0
    for point, label in zip(points, labels):  # costly
        share = 1 / np.count_nonzero(labels == label)  # costly
        means[label] += share * point
    return means
