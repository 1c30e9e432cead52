"""exceeds: the squared norms are read off the diagonal of an n by n product."""

import numpy as np


def assign_clusters(points, centroids):
    middle = points.mean(axis=0)
    X, C = points - middle, centroids - middle
    point_norms = np.diag(X @ X.T)  # costly
    centre_norms = np.diag(C @ C.T)
    return np.argmin(point_norms[:, None] - 2 * X @ C.T + centre_norms, axis=1)
