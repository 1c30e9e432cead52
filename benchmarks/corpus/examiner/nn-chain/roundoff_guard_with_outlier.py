"""exceeds: a whole-matrix clip follows each relatively tiny merge, so all of them given a far outlier."""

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
    tiny = 1e-6 * D.max()
    active, size = list(range(n)), np.ones(n)
    chain, merges = [], []
    for _ in range(n - 1):
        chain = chain or active[:1]
        index = np.array(active)
        while True:
            a = chain[-1]
            rest = index[index != a]
            b = int(rest[D[a, rest].argmin()])
            if len(chain) > 1 and D[a, chain[-2]] <= D[a, b]:
                break
            chain.append(b)
        a, b = chain.pop(), chain.pop()
        h = D[a, b]
        D[b, rest] = D[rest, b] = combine(
            D[a, rest], D[b, rest], h, size[a], size[b], size[rest], method
        )
        if h < tiny:
            # near the limit of precision: make sure that nothing went negative
            np.clip(D, 0, None, out=D)  # costly
        size[b] += size[a]
        active.remove(a)
        merges.append((a, b, h))
    return to_linkage(merges, n)
