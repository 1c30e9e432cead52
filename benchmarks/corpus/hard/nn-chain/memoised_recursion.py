"""within: each of the O(n^2) pair distances is worked out once, by a cached recursion"""

import numpy as np

import sys
from functools import cache


def update(x, y, h, a, b, c, method):
    if method == "single":
        return min(x, y)
    if method == "complete":
        return max(x, y)
    if method == "average":
        return (a * x + b * y) / (a + b)
    return max(((a + c) * x * x + (b + c) * y * y - c * h * h) / (a + b + c), 0) ** 0.5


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


def nn_chain(distances, method):
    n = len(distances)
    sys.setrecursionlimit(max(10000, 10 * n))
    parts, size, leaf = {}, [1] * n, list(range(n))

    @cache
    def ordered(i, j):
        if i < n:
            return float(distances[i, j])
        a, b, h = parts[i]
        return update(dist(a, j), dist(b, j), h, size[a], size[b], size[j], method)

    def dist(i, j):
        return ordered(i, j) if i > j else ordered(j, i)

    live, chain, merges = set(range(n)), [], []
    while len(live) > 1:
        chain = chain or [min(live)]
        a = chain[-1]
        b = min(live - {a}, key=lambda j: dist(a, j))
        if len(chain) > 1 and dist(a, chain[-2]) <= dist(a, b):
            a, b = chain.pop(), chain.pop()
            parts[len(size)] = a, b, dist(a, b)
            merges.append((leaf[a], leaf[b], dist(a, b)))
            live ^= {a, b, len(size)}
            size.append(size[a] + size[b])
            leaf.append(leaf[a])
        else:
            chain.append(b)
    return label(merges, n)
