"""exceeds: list.count walks all the labels once for every pair of points."""

from math import dist


def silhouette_score(points, labels):
    pts = points.tolist()
    tags = labels.tolist()
    total = 0.0
    for p, mine in zip(pts, tags):
        means = dict.fromkeys(tags, 0.0)
        for q, theirs in zip(pts, tags):  # costly
            means[theirs] += dist(p, q) / tags.count(theirs)  # costly
        size = tags.count(mine)
        if size > 1:
            a = means.pop(mine) * size / (size - 1)
            b = min(means.values())
            if a != b:
                total += (b - a) / max(a, b)
    return total / len(pts)
