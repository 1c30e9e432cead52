import math
from collections import Counter


def silhouette_score(points, labels):
    pairs = list(zip(points.tolist(), labels.tolist()))
    sizes, total = Counter(labels.tolist()), 0.0
    for point, own in pairs:
        if sizes[own] == 1:
            continue
        sums = dict.fromkeys(sizes, 0.0)
        for other, label in pairs:
            sums[label] += math.dist(point, other)
        a = sums.pop(own) / (sizes[own] - 1)
        b = min(sums[label] / sizes[label] for label in sums)
        if a != b:
            total += 1 - a / b if a < b else b / a - 1
    return total / len(pairs)
