"""exceeds: average linkage alone mixes two rows with a full matrix-vector product."""

import numpy as np


def combine(x, y, h, p, q, s, method):
    if method == "single":
        return np.minimum(x, y)
    if method == "complete":
        return np.maximum(x, y)
    if method == "average":
        return (p * x + q * y) / (p + q)
    return np.sqrt(np.maximum(((p + s) * x**2 + (q + s) * y**2 - s * h**2) / (p + q + s), 0))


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


def nn_chain(distances, method):
    D = distances * 1.0
    n = len(D)
    mass, penalty = np.ones(n), np.zeros(n)
    chain, merges = [], []

    def fuse(a, b):
        merges.append((a, b, D[a, b]))
        if method == "average":
            w = np.zeros(n)
            w[[a, b]] = mass[[a, b]] / (mass[a] + mass[b])
            new = w @ D  # costly
        else:
            new = combine(D[a], D[b], D[a, b], mass[a], mass[b], mass, method)
        penalty[b] = np.inf
        new[penalty > 0] = 0
        D[a] = D[:, a] = new
        mass[a] += mass[b]

    while len(merges) < n - 1:
        if not chain:
            chain.append(int(penalty.argmin()))
        score = D[chain[-1]] + penalty
        score[chain[-1]] = np.inf
        if len(chain) > 1 and score[chain[-2]] == score.min():
            fuse(chain.pop(), chain.pop())
        else:
            chain.append(int(score.argmin()))
    return to_linkage(merges, n)
