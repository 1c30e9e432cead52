"""within: halving the points and joining the lists copies each label only log n times."""

import math
from functools import partial


def assign_clusters(points, centroids):
    centres = centroids.tolist()

    def solve(rows):
        if len(rows) > 1:
            middle = len(rows) // 2
            return solve(rows[:middle]) + solve(rows[middle:])
        gaps = list(map(partial(math.dist, rows[0]), centres))
        return [min(range(len(gaps)), key=gaps.__getitem__)]

    return solve(points.tolist())
