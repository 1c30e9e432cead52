"""exceeds: each candidate is looked for in two lists"""

import numpy as np

import itertools


def update(x, y, h, a, b, c, method):
    if method == "single":
        return np.minimum(x, y)
    if method == "complete":
        return np.maximum(x, y)
    if method == "average":
        return (a * x + b * y) / (a + b)
    return np.sqrt(np.maximum(((a + c) * x**2 + (b + c) * y**2 - c * h**2) / (a + b + c), 0))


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
    D = np.array(distances, dtype=float)
    np.fill_diagonal(D, np.inf)
    size, chain, merges = np.ones(n), [], []
    dead = []
    while len(merges) < n - 1:
        while True:
            if not chain:
                chain.append(int(np.argmax(size > 0)))
            a = chain[-1]
            b = min(
                (j for j in range(n) if j not in itertools.chain(dead, [a])),  # costly
                key=D[a].item,
            )
            if len(chain) > 1 and D[a, chain[-2]] <= D[a, b]:
                b = chain[-2]
                del chain[-2:]
                break
            chain.append(b)
        h = D[a, b]
        row = update(D[a], D[b], h, size[a], size[b], size, method)
        row[[a, b]] = np.inf
        D[a] = D[:, a] = row
        D[b] = D[:, b] = np.inf
        size[a], size[b] = size[a] + size[b], 0
        merges.append((a, b, h))
        dead.append(b)
    return label(merges, n)
