"""Generated data for the K-Means notebooks. Each sample is the same on every run."""

import numpy as np


def blobs(centres, size=40, spread=0.6, seed=0):
    """`size` points around each centre in turn. `spread` may give one value for each axis."""
    middles = np.repeat(np.array(centres, dtype=float), size, axis=0)
    return middles + np.random.default_rng(seed).normal(size=middles.shape) * spread


def three_blobs():
    return blobs([[1, 1], [6, 2], [3, 5]], spread=0.75, seed=3)


def five_blobs():
    return blobs([[0, 0], [6, 0], [12, 1], [3, 6], [9, 7]], spread=0.8, seed=1)


def nine_blobs():
    return blobs(6 * np.argwhere(np.ones((3, 3))), size=25, spread=0.5, seed=2)


def no_clusters():
    return np.random.default_rng(4).random((200, 2)) * [12, 8]


def stripes():
    """Two long, thin groups: the first half of the rows, and the second."""
    return blobs([[0, 0], [0, 3]], size=100, spread=[4, 0.3], seed=5)


def rings():
    """One ring inside another: the first half of the rows, and the second."""
    rng = np.random.default_rng(6)
    angles = rng.uniform(0, 2 * np.pi, 200)
    radii = np.repeat([1.5, 5], 100) + rng.normal(scale=0.2, size=200)
    return radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
