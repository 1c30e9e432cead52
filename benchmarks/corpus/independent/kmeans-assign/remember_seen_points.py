"""exceeds: every point is searched for in a list of all the distinct points before it."""

import math


class Assigner:
    def __init__(self, centroids):
        self.centroids = [tuple(c) for c in centroids.tolist()]
        self.seen = []
        self.answers = []

    def label(self, point):
        if point in self.seen:  # costly
            return self.answers[self.seen.index(point)]  # costly
        _, winner = min((math.dist(point, c), j) for j, c in enumerate(self.centroids))
        self.seen.append(point)
        self.answers.append(winner)
        return winner


def assign_clusters(points, centroids):
    assigner = Assigner(centroids)
    return [assigner.label(tuple(p)) for p in points.tolist()]  # costly
