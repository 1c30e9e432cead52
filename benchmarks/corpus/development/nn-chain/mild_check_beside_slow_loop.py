"""exceeds: beside the slow quadratic loops, each merge counts an n by n boolean matrix."""

import numpy as np


def combine(x, y, h, p, q, r, method):
    if method == "single":
        return x if x < y else y
    elif method == "complete":
        return x if x > y else y
    elif method == "average":
        return (p * x + q * y) / (p + q)
    else:
        return (((p + r) * x * x + (q + r) * y * y - r * h * h) / (p + q + r)) ** 0.5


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
    D = distances.copy()
    usable = ~np.eye(n, dtype=bool)
    size = [1] * n
    chain, merges = [], []
    while np.count_nonzero(usable) > 0:  # costly
        if not chain:
            chain.append(size.index(max(size)))
        while True:
            a = chain[-1]
            back = chain[-2] if len(chain) > 1 else None
            b = back
            for k in range(n):
                if usable[a, k] and (b is None or D[a, k] < D[a, b]):
                    b = k
            if b == back:
                break
            chain.append(b)
        del chain[-2:]
        merges.append((a, b, D[a, b]))
        usable[a, :] = usable[:, a] = False
        for k in range(n):
            if usable[b, k]:
                D[b, k] = D[k, b] = combine(
                    D[a, k], D[b, k], D[a, b], size[a], size[b], size[k], method
                )
        size[b] += size[a]
        size[a] = 0
    return to_linkage(merges, n)
