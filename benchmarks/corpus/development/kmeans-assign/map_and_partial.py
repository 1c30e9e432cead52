"""within: each point is compared with the k centroids once, in plain Python."""

import math
from functools import partial


def nearest(centres, point):
    gaps = list(map(partial(math.dist, point), centres))
    return gaps.index(min(gaps))


def assign_clusters(points, centroids):
    return list(map(partial(nearest, centroids.tolist()), points.tolist()))
