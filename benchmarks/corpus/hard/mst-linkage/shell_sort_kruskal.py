"""within: Shell sort with Pratt gaps is n^2 log^2 n"""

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
    m = len(edges)
    gaps = sorted(
        (2**p * 3**q for p in range(30) for q in range(20) if 2**p * 3**q < m), reverse=True
    )
    keys, order = np.array([e[0] for e in edges]), np.arange(m)
    for gap in gaps:
        low = np.arange(m - gap)
        for parity in (0, 1):
            at = low[low // gap % 2 == parity]
            at = at[keys[order[at]] > keys[order[at + gap]]]
            order[at], order[at + gap] = order[at + gap], order[at]
    edges = [edges[i] for i in order]
    group, merges = np.arange(n), []
    for h, i, j in edges:
        if group[i] != group[j]:
            group[group == group[j]] = group[i]
            merges.append((i, j, h))
    return label(merges, n)
