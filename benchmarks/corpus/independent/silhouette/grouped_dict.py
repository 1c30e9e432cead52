"""within: three nested loops, but the inner two together visit each point once."""

import math
from collections import defaultdict
from statistics import fmean


def silhouette_score(points, labels):
    groups = defaultdict(list)
    for point, label in zip(points.tolist(), labels.tolist()):
        groups[label].append(point)

    def scores():
        for label, own in groups.items():
            for p in own:
                if len(own) == 1:
                    yield 0.0
                    continue
                a = math.fsum(math.dist(p, q) for q in own) / (len(own) - 1)
                b = math.inf
                for name, other in groups.items():
                    if name != label:
                        b = min(b, fmean(math.dist(p, q) for q in other))
                yield (b - a) / max(a, b) if a or b else 0.0

    return fmean(scores())
