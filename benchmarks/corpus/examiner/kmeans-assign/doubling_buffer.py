"""within: the label buffer doubles, so its copies are amortised."""

import numpy as np


class Buffer:
    def __init__(self):
        self.data, self.used = np.zeros(1, int), 0

    def __iadd__(self, value):
        if self.used == len(self.data):
            self.data = np.append(self.data, np.zeros_like(self.data))
        self.data[self.used] = value
        self.used += 1
        return self


def assign_clusters(points, centroids):
    labels = Buffer()
    while labels.used < len(points):
        p = np.asarray(points).T[:, labels.used]
        labels += np.argsort(((centroids - p) ** 2).sum(axis=1))[0]
    return labels.data[: labels.used]
