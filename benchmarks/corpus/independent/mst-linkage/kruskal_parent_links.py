"""exceeds: on a lopsided tree each of n^2 edges climbs up to n uncompressed parent links."""

import numpy as np


def mst_linkage(distances):
    n = len(distances)
    parent = [-1] * (2 * n - 1)
    size = [1] * n

    def top(node):
        while parent[node] >= 0:  # costly
            node = parent[node]  # costly
        return node

    first, second = np.triu_indices(n, k=1)
    order = np.argsort(distances[first, second])
    Z = []
    for i, j in zip(first[order].tolist(), second[order].tolist()):  # costly
        a, b = top(i), top(j)  # costly
        if a != b:
            parent[a] = parent[b] = len(size)
            size.append(size[a] + size[b])
            Z.append([a, b, distances[i, j], size[-1]])
    return np.array(Z)
