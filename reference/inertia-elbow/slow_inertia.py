import numpy as np


def inertia(points, labels, centroids):
    return np.trace(((points[:, None] - centroids[labels]) ** 2).sum(axis=2))  # costly


def elbow(inertias):
    return np.argmax(np.linspace(inertias[0], inertias[-1], len(inertias)) - inertias) + 1
