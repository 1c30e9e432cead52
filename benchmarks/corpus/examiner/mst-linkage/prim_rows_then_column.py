"""exceeds: gathers all outside rows before taking one column of them."""

import numpy as np


def relabel(merges, n):
    label = np.arange(n)
    Z = np.zeros((n - 1, 4))
    for row, m in enumerate(np.argsort([m[2] for m in merges], kind="stable")):
        a, b, h = merges[m]
        inside = (label == label[a]) | (label == label[b])
        Z[row] = label[a], label[b], h, inside.sum()
        label[inside] = n + row
    return Z


def mst_linkage(distances):
    n = len(distances)
    todo = np.arange(1, n)
    best, source = np.full(n, np.inf), np.zeros(n, int)
    last, edges = 0, []
    while todo.size:
        offers = distances[todo][:, last]  # costly
        for v, w in zip(todo, offers):
            if w < best[v]:
                best[v], source[v] = w, last
        last = min(todo, key=lambda v: best[v])
        edges.append((source[last], last, best[last]))
        todo = todo[todo != last]
    return relabel(edges, n)
