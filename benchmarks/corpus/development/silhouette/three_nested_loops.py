"""within: the loops over clusters and their members together visit each other point once."""

import math
from collections import defaultdict
from statistics import fmean


def silhouette_score(points, labels):
    groups = defaultdict(list)
    for point, label in zip(points.tolist(), labels.tolist()):
        groups[label].append(point)
    scores = []
    for label, group in groups.items():
        for point in group:
            a, b = 0.0, math.inf
            for other_label, other_group in groups.items():
                total = 0.0
                for other in other_group:
                    total += math.dist(point, other)
                if other_label != label:
                    b = min(b, total / len(other_group))
                elif len(group) > 1:
                    a = total / (len(group) - 1)
            scores.append((b - a) / max(a, b) if len(group) > 1 and max(a, b) > 0 else 0.0)
    return fmean(scores)
