"""within: SortedList.pop(0) is logarithmic"""

import numpy as np

from sortedcontainers import SortedList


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
    queue = SortedList(edges)
    edges = (queue.pop(0) for _ in range(len(queue)))
    group, merges = np.arange(n), []
    for h, i, j in edges:
        if group[i] != group[j]:
            group[group == group[j]] = group[i]
            merges.append((i, j, h))
    return label(merges, n)
