"""exceeds: for every point it recounts its label among all the earlier labels."""

import numpy as np


def update_centroids(points, labels, centroids):
    means = centroids.copy()
    for i, (x, c) in enumerate(zip(points, labels)):  # costly
        seen = np.sum(labels[:i] == c)  # costly
        if seen == 0:
            means[c] = x
        else:
            means[c] += (x - means[c]) / (seen + 1)
    return means
