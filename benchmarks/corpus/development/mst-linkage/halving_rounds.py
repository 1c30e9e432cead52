"""within: each round reads the whole matrix but halves the components, giving n^2 log n."""

import numpy as np


def to_linkage(merges, n):
    parent = list(range(2 * n - 1))
    count = [1] * n

    def find(x):
        while parent[x] != x:
            parent[x] = parent[parent[x]]
            x = parent[x]
        return x

    rows = []
    for a, b, height in sorted(merges, key=lambda m: m[2]):
        a, b = find(a), find(b)
        parent[a] = parent[b] = len(count)
        count.append(count[a] + count[b])
        rows.append([a, b, height, count[-1]])
    return rows


def mst_linkage(distances):
    n = len(distances)
    component = np.arange(n)
    edges = []
    while len(edges) < n - 1:
        outside = np.where(component[:, None] == component, np.inf, distances)
        target, length = outside.argmin(axis=1), outside.min(axis=1)
        order = np.argsort(length, kind="stable")
        _, first = np.unique(component[order], return_index=True)
        for i in order[np.sort(first)]:
            j = target[i]
            if component[i] != component[j]:
                component[component == component[i]] = component[j]
                edges.append((i, j, length[i]))
    return to_linkage(edges, n)
