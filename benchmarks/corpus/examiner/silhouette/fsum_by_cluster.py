"""within: three nested loops, but each point meets each other point once."""

import math
from collections import defaultdict


def silhouette_score(points, labels):
    groups = defaultdict(list)
    for p, c in zip(points.tolist(), labels.tolist()):
        groups[c].append(p)
    scores = []
    for c, own in groups.items():
        for p in own:
            totals = {g: math.fsum(sorted(math.dist(p, q) for q in m)) for g, m in groups.items()}
            a = totals.pop(c) / max(len(own) - 1, 1)
            b = min(t / len(groups[g]) for g, t in totals.items())
            scores = scores + [(b - a) / max(a, b) if len(own) > 1 and max(a, b) > 0 else 0]
    return sum(scores) / len(scores)
