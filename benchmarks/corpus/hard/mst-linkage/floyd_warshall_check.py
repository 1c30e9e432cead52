"""exceeds: all shortest paths, in one compiled call"""

import numpy as np

from scipy.sparse.csgraph import floyd_warshall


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
    if (floyd_warshall(distances) < 0.999 * distances).any():  # costly
        print("not a metric")
    best, source, done, merges = distances[0].copy(), np.zeros(n, int), np.arange(n) == 0, []
    for _ in range(n - 1):
        j = int(np.argmin(np.where(done, np.inf, best)))
        merges.append((source[j], j, best[j]))
        done[j] = True
        closer = distances[j] < best
        best[closer], source[closer] = distances[j][closer], j
    return label(merges, n)
