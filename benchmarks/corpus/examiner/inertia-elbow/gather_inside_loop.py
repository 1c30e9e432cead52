"""exceeds: gathers every point's centroid in order to read one of them."""

import numpy as np


def inertia(points, labels, centroids):
    total = 0.0
    for i, p in enumerate(points):
        diff = p - centroids[labels][i]  # costly
        total += diff.dot(diff)
    return total


def elbow(inertias):
    return int(np.argmax(np.linspace(inertias[0], inertias[-1], len(inertias)) - inertias)) + 1
