"""exceeds: selects a cluster's columns of the whole matrix before taking row i."""

from scipy.spatial.distance import cdist


def silhouette_score(points, labels):
    D = cdist(points, points)
    masks = {c: labels == c for c in set(labels)}
    total = 0.0
    for i, own in enumerate(labels):
        mates = masks[own].sum() - 1
        if mates:
            a = D[:, masks[own]][i].sum() / mates  # costly
            b = min(D[i, m].mean() for c, m in masks.items() if c != own)
            total += (b - a) / (max(a, b) or 1)
    return total / len(labels)
