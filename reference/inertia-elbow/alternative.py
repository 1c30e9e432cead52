import math


def inertia(points, labels, centroids):
    centres = centroids.tolist()
    return sum(math.dist(p, centres[j]) ** 2 for p, j in zip(points.tolist(), labels.tolist()))


def elbow(inertias):
    """By a cross product, which is in proportion to the distance at right angles to the line."""
    first, last, steps = inertias[0], inertias[-1], len(inertias) - 1
    return max(((last - first) * i - steps * (y - first), i + 1) for i, y in enumerate(inertias))[1]
