"""exceeds: a property rescans all the points for every point."""

import numpy as np


class Assigner:
    def __init__(self, points, centroids):
        self.points, self.centroids = points, centroids

    @property
    def scale(self):
        return float(np.abs(self.points).max()) or 1.0  # costly

    def __call__(self, p):
        return int(np.square((self.centroids - p) / self.scale).sum(axis=1).argmin())


def assign_clusters(points, centroids):
    return list(map(Assigner(points, centroids), points))
