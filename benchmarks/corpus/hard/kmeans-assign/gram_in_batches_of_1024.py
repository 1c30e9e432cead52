"""within: the Gram matrix is only ever 1024 by 1024"""

import numpy as np


def assign_clusters(points, centroids):
    labels = []
    for start in range(0, len(points), 1024):
        batch = points[start : start + 1024]
        gaps = [batch - c for c in centroids]
        labels.extend(np.argmin([np.diag(g @ g.T) for g in gaps], axis=0))
    return labels
