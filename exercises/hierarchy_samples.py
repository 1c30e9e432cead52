"""Generated data for the notebooks on hierarchies. Each sample is the same on every run."""

import numpy as np
from scipy.spatial.distance import cdist

from .kmeans_samples import blobs, rings

__all__ = ["blobs", "bridge", "eight_points", "lanes", "matrix", "nested", "rings", "uniform"]


def matrix(points):
    return cdist(points, points)


def uniform(n, d=2):
    return np.random.default_rng(0).random((n, d))


def eight_points():
    return np.array(
        [[0, 0], [1, 0.3], [0.3, 1.6], [5, 0], [6.2, 0.8], [4, 5], [4.6, 5.5], [6, 4.4]]
    )


def bridge():
    """Two round groups, a thin trail of points between them, and one stray point."""
    trail = np.column_stack([np.linspace(1, 6, 16), np.zeros(16)])
    return np.vstack([blobs([[0, 0], [7, 0]], size=35, spread=0.65, seed=1), trail, [[5.5, 3]]])


def lanes():
    """Two long, thin groups, side by side."""
    along = np.linspace(0, 16, 80)
    return blobs([[x, y] for y in (0, 3) for x in along], size=1, spread=0.25)


def nested():
    """Three groups, each made of two smaller ones."""
    centres = [[0, 0], [2.2, 0.6], [10, 0], [10.6, 2.4], [4, 8], [6.4, 8.4]]
    return blobs(centres, size=10, spread=0.35, seed=2)
