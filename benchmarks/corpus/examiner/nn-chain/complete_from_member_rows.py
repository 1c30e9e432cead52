"""exceeds: complete linkage rereads every member's row; cubic on lopsided trees only."""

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


def farthest_per_cluster(distances, owner, c):
    reach = distances[owner == c].max(axis=0)  # costly
    out = np.zeros(len(owner))
    np.maximum.at(out, owner, reach)
    return out


def nn_chain(distances, method):
    D = distances.copy()
    n = len(D)
    owner = np.arange(n)
    chain, merges = [], []
    for _ in range(n - 1):
        size = np.bincount(owner, minlength=n)
        chain = chain or [int(owner[0])]
        while True:
            row = np.where(size > 0, D[chain[-1]], np.inf)
            row[chain[-1]] = np.inf
            if len(chain) > 1 and row[chain[-2]] <= row.min():
                break
            chain.append(int(row.argmin()))
        a, b = chain.pop(), chain.pop()
        merges.append((a, b, D[a, b]))
        owner[owner == a] = b
        if method == "complete":
            new = farthest_per_cluster(distances, owner, b)
        else:
            new = combine(D[a], D[b], D[a, b], size[a], size[b], size, method) * (size > 0)
        D[b] = D[:, b] = new
    return to_linkage(merges, n)
