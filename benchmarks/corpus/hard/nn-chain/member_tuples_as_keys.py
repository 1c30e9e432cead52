"""exceeds: each look-up hashes a tuple of up to n members"""

import numpy as np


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
    D = {
        (i,): {(j,): d for j, d in enumerate(row) if j != i}
        for i, row in enumerate(distances.tolist())
    }
    chain, merges = [], []
    while len(D) > 1:
        chain = chain or [next(iter(D))]
        a = chain[-1]
        b = min(D[a], key=D[a].get)
        if len(chain) > 1 and D[a][chain[-2]] <= D[a][b]:
            a, b = chain.pop(), chain.pop()
            h, new = D[a][b], a + b
            del D[a], D[b]
            fresh = {}
            for c, row in D.items():
                sizes = len(a), len(b), len(c)
                fresh[c] = row[new] = update(row.pop(a), row.pop(b), h, *sizes, method)  # costly
            D[new] = fresh
            merges.append((a[0], b[0], h))
        else:
            chain.append(b)
    return label(merges, n)
