"""within: the list of recent points holds at most 500"""

from collections import deque


def nearest(point, centroids):
    return int(((centroids - point) ** 2).sum(axis=1).argmin())


def assign_clusters(points, centroids):
    recent, answers, labels = deque(maxlen=500), deque(maxlen=500), []
    for point in points:
        key = tuple(point)
        found = answers[recent.index(key)] if key in recent else nearest(point, centroids)
        recent.append(key)
        answers.append(found)
        labels.append(found)
    return labels
