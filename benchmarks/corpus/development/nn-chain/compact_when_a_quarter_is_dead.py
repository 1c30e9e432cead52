"""within: the matrix is rebuilt only after shrinking by a quarter, so the copies sum to n^2."""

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


def nn_chain(distances, method):
    n = len(distances)
    D = np.where(np.eye(n, dtype=bool), np.inf, distances)
    point, size = np.arange(n), np.ones(n)
    chain, merges = [], []
    for step in range(n - 1):
        if 4 * (n - step) <= 3 * len(D):
            dead = np.flatnonzero(size == 0)
            moved = np.cumsum(size > 0) - 1
            chain = [int(moved[c]) for c in chain]
            D = np.delete(np.delete(D, dead, axis=0), dead, axis=1)
            point, size = np.delete(point, dead), np.delete(size, dead)
        if not chain:
            chain.append(int(size.argmax()))
        while len(chain) < 2 or D[chain[-1]].min() < D[chain[-1], chain[-2]]:
            chain.append(int(D[chain[-1]].argmin()))
        i, j = chain.pop(), chain.pop()
        merges.append((point[i], point[j], D[i, j]))
        D[j, :] = D[:, j] = merged_row(D, size, i, j, method)
        D[i, :] = D[:, i] = D[j, j] = np.inf
        size[j] += size[i]
        size[i] = 0
    return to_linkage(merges, n)
