"""exceeds: an n by n matrix product through tensordot"""

import numpy as np

from scipy.spatial.distance import cdist


def score_of(sums, counts, own):
    if counts[own] == 1:
        return 0.0
    a = sums[own] / (counts[own] - 1)
    b = np.delete(sums / counts, own).min()
    return (b - a) / max(a, b) if max(a, b) else 0.0


def silhouette_score(points, labels):
    _, first, own, counts = np.unique(
        labels, return_index=True, return_inverse=True, return_counts=True
    )
    same = (own[:, None] == own).astype(float)
    sums = np.tensordot(cdist(points, points), same, axes=1)  # costly
    return np.mean([score_of(s, counts, c) for s, c in zip(sums[:, first], own)])
