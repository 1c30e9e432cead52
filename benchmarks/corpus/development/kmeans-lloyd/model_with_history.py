"""within: each of at most max_iter rounds makes k passes and one deep copy of the labels."""

import copy

import numpy as np


class Model:
    def __init__(self, points, centroids):
        self.points = points
        self.centroids = np.array(centroids, dtype=float)
        self.history = []
        self.assign()

    def assign(self):
        gaps = [np.linalg.norm(self.points - centre, axis=1) for centre in self.centroids]
        self.labels = np.argmin(gaps, axis=0).tolist()

    def step(self):
        self.history.append(copy.deepcopy(self.labels))
        for c in range(len(self.centroids)):
            if c in self.labels:
                members = [i for i, label in enumerate(self.labels) if label == c]
                self.centroids[c] = np.take(self.points, members, axis=0).mean(axis=0)
        self.assign()
        return self.labels != self.history[-1]


def kmeans(points, centroids, max_iter):
    model = Model(points, centroids)
    for _ in range(max_iter):
        if not model.step():
            break
    return model.centroids, model.labels
