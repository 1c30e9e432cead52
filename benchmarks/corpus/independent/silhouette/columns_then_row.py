"""exceeds: for every point, a cluster's columns are copied in full before one row is taken."""

import numpy as np
from scipy.spatial.distance import pdist, squareform


def silhouette_score(points, labels):
    D = squareform(pdist(points))
    masks = {c: labels == c for c in np.unique(labels)}
    s = np.zeros(len(points))
    for i, mine in enumerate(labels):
        sums = {}
        for c, mask in masks.items():  # costly
            sums[c] = D[:, mask][i].sum()  # costly
        friends = masks[mine].sum() - 1
        if friends == 0:
            continue
        a = sums.pop(mine) / friends
        b = min(total / masks[c].sum() for c, total in sums.items())
        if max(a, b) > 0:
            s[i] = (b - a) / max(a, b)
    return s.mean()
