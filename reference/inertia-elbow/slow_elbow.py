import numpy as np


def inertia(points, labels, centroids):
    return np.square(points - centroids[labels]).sum()


def elbow(inertias):
    depths = []
    for i, value in enumerate(inertias):
        depths.append(np.linspace(inertias[0], inertias[-1], len(inertias))[i] - value)  # costly
    return np.argmax(depths) + 1
