"""exceeds: rebuilding the matrix every 10 merges is still n/10 copies of n^2 entries."""

import numpy as np

RULES = {
    "single": lambda x, y, h, p, q, r: np.minimum(x, y),
    "complete": lambda x, y, h, p, q, r: np.maximum(x, y),
    "average": lambda x, y, h, p, q, r: (p * x + q * y) / (p + q),
    "ward": lambda x, y, h, p, q, r: np.sqrt(
        ((p + r) * x**2 + (q + r) * y**2 - r * h**2) / (p + q + r)
    ),
}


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
    np.fill_diagonal(D, np.inf)
    point, size = np.arange(n), np.ones(n)
    chain, merges = [], []
    for step in range(1, n):  # costly
        if not chain:
            chain.append(size.argmax())
        while len(chain) < 2 or D[chain[-1], chain[-2]] > D[chain[-1]].min():
            chain.append(D[chain[-1]].argmin())
        i, j = chain.pop(), chain.pop()
        merges.append((point[i], point[j], D[i, j]))
        D[j] = D[:, j] = RULES[method](D[i], D[j], D[i, j], size[i], size[j], size)
        D[i] = D[:, i] = D[j, j] = np.inf
        size[j], size[i] = size[i] + size[j], 0
        if step % 10 == 0:
            keep = np.flatnonzero(size)
            D = D[np.ix_(keep, keep)]  # costly
            point, size = point[keep], size[keep]
            chain = list(np.searchsorted(keep, chain))
    return to_linkage(merges, n)
