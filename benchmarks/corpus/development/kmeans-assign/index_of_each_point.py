"""exceeds: each point's position is found again by searching the list of points."""

import math


def assign_clusters(points, centroids):
    rows = [tuple(p) for p in points.tolist()]
    centres = centroids.tolist()
    label_at = {}
    labels = []
    for row in rows:  # costly
        first = rows.index(row)  # costly
        if first not in label_at:
            label_at[first] = min(range(len(centres)), key=lambda c: math.dist(row, centres[c]))
        labels.append(label_at[first])
    return labels
