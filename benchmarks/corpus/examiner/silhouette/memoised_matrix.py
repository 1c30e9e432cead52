"""within: the matrix is requested for each point but computed only once."""

from functools import cached_property

import numpy as np
from scipy.spatial.distance import pdist, squareform


class Scorer:
    def __init__(self, points, labels):
        self.points, self.labels = points, labels

    @cached_property
    def matrix(self):
        return squareform(pdist(self.points))

    def __getitem__(self, i):
        _, code, count = np.unique(self.labels, return_inverse=True, return_counts=True)
        if count[code[i]] == 1:
            return 0.0
        sums = np.bincount(code, weights=self.matrix[:, i])
        a = sums[code[i]] / (count[code[i]] - 1)
        b = np.delete(sums / count, code[i]).min()
        return 0.0 if a == b else (b - a) / max(a, b)


def silhouette_score(points, labels):
    scorer = Scorer(points, labels)
    return np.mean([scorer[i] for i in range(len(points))])
