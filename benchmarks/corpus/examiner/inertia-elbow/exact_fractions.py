"""within: one pass of slow exact arithmetic on numbers of bounded size."""

from fractions import Fraction


def inertia(points, labels, centroids):
    total = Fraction(0)
    for i in range(len(points)):
        for j in range(points.shape[1]):
            total += Fraction(float(points[:, j][i] - centroids[labels[i], j])) ** 2
    return float(total)


def elbow(inertias):
    slope = (inertias[-1] - inertias[0]) / (len(inertias) - 1)
    drops = {k: inertias[0] + slope * (k - 1) - v for k, v in enumerate(inertias, 1)}
    return sorted(drops, key=drops.get, reverse=True)[0]
