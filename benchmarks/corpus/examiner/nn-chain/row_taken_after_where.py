"""exceeds: masks the whole matrix and then takes one row, at every step."""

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
    D = distances.copy()
    n = len(D)
    alive, size = np.ones(n, bool), np.ones(n)
    chain, merges = [0], []
    while alive.sum() > 1:
        a = chain[-1]
        row = np.where(alive, D, np.inf)[a]  # costly
        row[a] = np.inf
        if len(chain) > 1 and row[chain[-2]] == row.min():
            a, b = chain.pop(), chain.pop()
            merges.append((a, b, row[b]))
            alive[a] = False
            D[b] = D[:, b] = alive * combine(D[a], D[b], row[b], size[a], size[b], size, method)
            size[b] += size[a]
            chain = chain or [b]
        else:
            chain.append(int(row.argmin()))
    return to_linkage(merges, n)
