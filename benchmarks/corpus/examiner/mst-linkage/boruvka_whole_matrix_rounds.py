"""within: Boruvka makes at most log n whole-matrix passes."""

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
    n = len(distances)
    comp, edges = np.arange(n), []
    while len(edges) < n - 1:
        across = np.where(comp[:, None] == comp, np.inf, distances)
        to, cost = across.argmin(axis=1), across.min(axis=1)
        picks = []
        for c in np.unique(comp):
            inside = np.flatnonzero(comp == c)
            picks.append(inside[cost[inside].argmin()])
        for v in sorted(picks, key=cost.__getitem__):
            if comp[v] != comp[to[v]]:
                edges.append((v, to[v], cost[v]))
                comp[comp == comp[v]] = comp[to[v]]
    return to_linkage(edges, n)
