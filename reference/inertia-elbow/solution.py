import numpy as np


def inertia(points, labels, centroids):
    return float(((points - centroids[labels]) ** 2).sum())


def elbow(inertias):
    line = np.linspace(inertias[0], inertias[-1], len(inertias))
    return int((line - inertias).argmax()) + 1
