"""within: the output is copied only when it doubles, so the copies add up to about 2n."""

import numpy as np


class Buffer:
    def __init__(self):
        self.data = np.zeros(1, dtype=int)
        self.used = 0

    def push(self, value):
        if self.used == len(self.data):
            self.data = np.append(self.data, np.zeros_like(self.data))
        self.data[self.used] = value
        self.used += 1


def assign_clusters(points, centroids):
    out = Buffer()
    for point in points:
        out.push(np.argmin(((centroids - point) ** 2).sum(axis=1)))
    return out.data[: out.used]
