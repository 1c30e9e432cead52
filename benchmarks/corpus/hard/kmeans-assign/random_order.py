"""within: points are drawn at random from a pool, by swap and pop"""

import random


def nearest(point, centroids):
    return int(((centroids - point) ** 2).sum(axis=1).argmin())


def assign_clusters(points, centroids):
    pool, labels = list(range(len(points))), [0] * len(points)
    while pool:
        at = random.randrange(len(pool))
        pool[at], pool[-1] = pool[-1], pool[at]
        i = pool.pop()
        example = random.choice(points)
        labels[i] = nearest(points[i], centroids)
    return labels
