"""exceeds: inertia builds the n by n product of the residuals only to add up its diagonal."""

import numpy as np


def inertia(points, labels, centroids):
    residuals = points - centroids[labels]
    return float(np.trace(np.dot(residuals, residuals.T)))  # costly


def elbow(inertias):
    line = np.linspace(inertias[0], inertias[-1], len(inertias))
    return int(np.argmax(line - inertias)) + 1
