"""within: the call stack is the chain, so there are O(n) row scans in all."""

import sys

import numpy as np


def merged_row(D, size, i, j, method):
    pair = D[[i, j]]
    if method == "single":
        return pair.min(axis=0)
    if method == "complete":
        return pair.max(axis=0)
    if method == "average":
        return np.average(pair, axis=0, weights=size[[i, j]])
    total = (size[i] + size) * pair[0] ** 2 + (size[j] + size) * pair[1] ** 2
    return np.sqrt((total - size * D[i, j] ** 2) / (size[i] + size[j] + size))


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


def follow(D, size, merges, method, here, came_from):
    """Return True if `here` merged with the cluster it was reached from."""
    while len(merges) < len(D) - 1:
        there = int(D[here].argmin())
        if came_from is not None and D[here, came_from] <= D[here, there]:
            merges.append((here, came_from, D[here, came_from]))
            D[came_from] = D[:, came_from] = merged_row(D, size, here, came_from, method)
            D[here] = D[:, here] = D[came_from, came_from] = np.inf
            size[came_from] += size[here]
            size[here] = 0
            return True
        if follow(D, size, merges, method, there, here):
            return False
    return False


def nn_chain(distances, method):
    n = len(distances)
    D = distances + np.diag(np.full(n, np.inf))
    size, merges = np.ones(n), []
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + 3 * n)
    try:
        while len(merges) < n - 1:
            follow(D, size, merges, method, int(size.argmax()), None)
    finally:
        sys.setrecursionlimit(limit)
    return to_linkage(merges, n)
