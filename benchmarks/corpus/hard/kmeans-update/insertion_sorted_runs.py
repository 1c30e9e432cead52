"""within: a merge sort whose runs of 64 are insertion-sorted"""

import heapq


def sort(items):
    if len(items) > 64:
        half = len(items) // 2
        return list(heapq.merge(sort(items[:half]), sort(items[half:])))
    for i in range(1, len(items)):
        while i and items[i - 1] > items[i]:
            items[i - 1], items[i] = items[i], items[i - 1]
            i -= 1
    return items


def update_centroids(points, labels, centroids):
    groups = {}
    for c, i in sort([(c, i) for i, c in enumerate(labels.tolist())]):
        groups.setdefault(c, []).append(i)
    return [
        points[groups[c]].mean(axis=0) if c in groups else old for c, old in enumerate(centroids)
    ]
