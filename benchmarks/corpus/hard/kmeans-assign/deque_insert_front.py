"""within: inserting at the front of a deque takes constant time"""

from collections import deque


def nearest(point, centroids):
    return int(((centroids - point) ** 2).sum(axis=1).argmin())


def assign_clusters(points, centroids):
    labels = deque()
    for point in points[::-1]:
        labels.insert(0, nearest(point, centroids))
    return list(labels)
