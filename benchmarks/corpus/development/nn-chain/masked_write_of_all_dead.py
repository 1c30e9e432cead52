"""exceeds: each merge overwrites every dead row and column again, not just the newest."""

import numpy as np

RULES = {
    "single": lambda x, y, h, p, q, r: np.minimum(x, y),
    "complete": lambda x, y, h, p, q, r: np.maximum(x, y),
    "average": lambda x, y, h, p, q, r: (p * x + q * y) / (p + q),
    "ward": lambda x, y, h, p, q, r: np.sqrt(
        ((p + r) * x**2 + (q + r) * y**2 - r * h**2) / (p + q + r)
    ),
}


def relabel(merges, n):
    merges = np.array(merges, dtype=float)
    merges = merges[np.argsort(merges[:, 2], kind="stable")]
    owner = np.arange(n)
    Z = np.empty((n - 1, 4))
    for t, (a, b, height) in enumerate(merges):
        left, right = owner[int(a)], owner[int(b)]
        inside = (owner == left) | (owner == right)
        owner[inside] = n + t
        Z[t] = left, right, height, inside.sum()
    return Z


def nn_chain(distances, method):
    n = len(distances)
    D = distances.copy()
    np.fill_diagonal(D, np.inf)
    dead, size = np.zeros(n, dtype=bool), np.ones(n)
    chain, merges = [], []
    for _ in range(n - 1):  # costly
        if not chain:
            chain.append(dead.argmin())
        while len(chain) < 2 or D[chain[-1]].min() < D[chain[-1], chain[-2]]:
            chain.append(D[chain[-1]].argmin())
        a, b = chain.pop(), chain.pop()
        merges.append((a, b, D[a, b]))
        D[b] = D[:, b] = RULES[method](D[a], D[b], D[a, b], size[a], size[b], size)
        D[b, b] = np.inf
        size[b] += size[a]
        dead[a] = True
        D[dead] = np.inf  # costly
        D[:, dead] = np.inf  # costly
    return relabel(merges, n)
