"""exceeds: searches the whole inside-by-outside block for every edge."""

import numpy as np


def to_linkage(merges, n):
    parent = list(range(2 * n - 1))
    count = [1] * (2 * n - 1)

    def find(v):
        while parent[v] != v:
            parent[v] = parent[parent[v]]
            v = parent[v]
        return v

    rows = []
    for new, (a, b, h) in enumerate(sorted(merges, key=lambda m: m[2]), start=n):
        a, b = find(a), find(b)
        parent[a] = parent[b] = new
        count[new] = count[a] + count[b]
        rows.append([a, b, h, count[new]])
    return np.array(rows, dtype=float)


def mst_linkage(distances):
    inside, outside, edges = [0], list(range(1, len(distances))), []
    while outside:
        i, j = divmod(distances[np.ix_(inside, outside)].argmin(), len(outside))  # costly
        edges.append((inside[i], outside[j], distances[inside[i], outside[j]]))
        inside.append(outside.pop(j))
    return to_linkage(edges, len(distances))
