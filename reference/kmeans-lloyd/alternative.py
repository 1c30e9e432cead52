import math
from statistics import fmean


def kmeans(points, centroids, max_iter):
    rows, centres = points.tolist(), centroids.tolist()

    def nearest(point):
        return min(reversed(range(len(centres))), key=lambda j: math.dist(point, centres[j]))

    for _ in range(max_iter):
        groups = {}
        for point in rows:
            groups.setdefault(nearest(point), []).append(point)
        before = list(centres)
        for j, group in groups.items():
            centres[j] = [fmean(column) for column in zip(*group)]
        if centres == before:
            break
    return [centres, [nearest(point) for point in rows]]
