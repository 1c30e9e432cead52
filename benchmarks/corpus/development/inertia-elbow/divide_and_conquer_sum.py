"""within: the recursion splits views in half, about 2n calls of constant cost; elbow is a pass."""

import numpy as np


def inertia(points, labels, centroids):
    if len(points) <= 1:
        return float(np.sum((points - centroids[labels]) ** 2))
    half = len(points) // 2
    return inertia(points[:half], labels[:half], centroids) + inertia(
        points[half:], labels[half:], centroids
    )


def elbow(inertias):
    slope = (inertias[-1] - inertias[0]) / (len(inertias) - 1)
    return 1 + max(range(len(inertias)), key=lambda i: inertias[0] + slope * i - inertias[i])
