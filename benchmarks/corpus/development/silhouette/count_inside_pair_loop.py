"""exceeds: the size of a cluster is counted from the label list for every pair of points."""

import math


def silhouette_score(points, labels):
    points, labels = points.tolist(), labels.tolist()
    total = 0.0
    for p, own in zip(points, labels):
        if labels.count(own) == 1:
            continue
        mean = dict.fromkeys(labels, 0.0)
        for q, label in zip(points, labels):  # costly
            members = labels.count(label) - (label == own)  # costly
            mean[label] += math.dist(p, q) / members
        a = mean.pop(own)
        b = min(mean.values())
        if a or b:
            total += (b - a) / max(a, b)
    return total / len(points)
