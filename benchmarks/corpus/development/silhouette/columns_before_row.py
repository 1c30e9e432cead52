"""exceeds: D[:, mask][i] copies a cluster's columns in full to read one row of them."""

import numpy as np
from scipy.spatial.distance import pdist, squareform


def silhouette_score(points, labels):
    D = squareform(pdist(points))
    masks = {c: labels == c for c in np.unique(labels)}
    scores = np.zeros(len(points))
    for i, own in enumerate(labels):
        means = {}
        for c, mask in masks.items():  # costly
            total = D[:, mask][i].sum()  # costly
            means[c] = total / max(mask.sum() - (c == own), 1)
        a = means.pop(own)
        b = min(means.values())
        if masks[own].sum() > 1 and max(a, b) > 0:
            scores[i] = (b - a) / max(a, b)
    return scores.mean()
