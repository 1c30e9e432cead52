"""exceeds: multiplies the distance matrix by an n-by-n same-cluster matrix."""

import numpy as np
from scipy.spatial import distance


def silhouette_score(points, labels):
    D = distance.cdist(points, points)
    same = np.equal.outer(labels, labels).astype(float)
    size = same.sum(axis=0)
    totals = D @ same  # costly
    a = totals.diagonal() / np.maximum(size - 1, 1)
    b = np.where(same > 0, np.inf, totals / size).min(axis=1)
    top = np.maximum(a, b)
    return np.divide(b - a, top, out=np.zeros_like(a), where=(top > 0) & (size > 1)).mean()
