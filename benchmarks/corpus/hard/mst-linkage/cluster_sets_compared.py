"""exceeds: two member sets are intersected for every edge"""

import numpy as np


def label(merges, n):
    parent, size, rows = list(range(2 * n)), [1] * (2 * n), []

    def find(x):
        while parent[x] != x:
            parent[x] = parent[parent[x]]
            x = parent[x]
        return x

    for a, b, h in sorted(merges, key=lambda m: m[2]):
        a, b, new = find(a), find(b), n + len(rows)
        parent[a] = parent[b] = new
        size[new] = size[a] + size[b]
        rows.append([a, b, h, size[new]])
    return np.array(rows, dtype=float)


def mst_linkage(distances):
    n = len(distances)
    edges = [(float(distances[i, j]), i, j) for i in range(n) for j in range(i)]
    group, merges = [{i} for i in range(n)], []
    for h, i, j in sorted(edges):
        if not group[i] & group[j]:  # costly
            merges.append((i, j, h))
            both = group[i] | group[j]
            for m in both:
                group[m] = both
    return label(merges, n)
