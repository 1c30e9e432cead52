"""within: the matrix product is n by n times n by k, with k fixed."""

import numpy as np
from scipy.spatial.distance import cdist


def silhouette_score(points, labels):
    _, own, counts = np.unique(labels, return_inverse=True, return_counts=True)
    one_hot = np.eye(len(counts))[own]
    totals = cdist(points, points) @ one_hot
    a = np.einsum("ik,ik->i", totals, one_hot) / np.maximum(counts[own] - 1, 1)
    b = np.where(one_hot == 1, np.inf, totals / counts).min(axis=1)
    widest = np.maximum(a, b)
    scored = (counts[own] > 1) & (widest > 0)
    return float(np.divide(b - a, widest, out=np.zeros(len(a)), where=scored).mean())
