"""within: the matrix products are on tiles of 256 columns"""

import numpy as np

from scipy.spatial.distance import cdist


def score_of(sums, counts, own):
    if counts[own] == 1:
        return 0.0
    a = sums[own] / (counts[own] - 1)
    b = np.delete(sums / counts, own).min()
    return (b - a) / max(a, b) if max(a, b) else 0.0


def silhouette_score(points, labels):
    _, own, counts = np.unique(labels, return_inverse=True, return_counts=True)
    sums = np.zeros((len(points), len(counts)))
    for start in range(0, len(points), 256):
        tile = cdist(points, points[start : start + 256])
        for c in range(len(counts)):
            sums[:, c] += (tile @ np.diag(1.0 * (own[start : start + 256] == c))).sum(axis=1)
    return np.mean([score_of(s, counts, c) for s, c in zip(sums, own)])
