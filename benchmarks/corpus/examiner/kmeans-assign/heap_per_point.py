"""within: a heap of k entries for each point."""

import heapq
import math


def ranked(points, centroids, i):
    heap = []
    for j in range(len(centroids)):
        heapq.heappush(heap, (math.dist(points[i:][0], centroids[j]), j))
    while heap:
        yield heapq.heappop(heap)[1]


def assign_clusters(points, centroids):
    return [next(ranked(points, centroids, i)) for i in range(len(points))]
