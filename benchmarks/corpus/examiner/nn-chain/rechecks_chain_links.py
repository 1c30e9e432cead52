"""exceeds: revalidates every link of the chain after each merge; cubic on long chains only."""

import numpy as np


RULES = {
    "single": lambda x, y, h, p, q, s: np.fmin(x, y),
    "complete": lambda x, y, h, p, q, s: np.fmax(x, y),
    "average": lambda x, y, h, p, q, s: x * (p / (p + q)) + y * (q / (p + q)),
    "ward": lambda x, y, h, p, q, s: (
        np.abs(((p + s) * x * x + (q + s) * y * y - s * h * h) / (p + q + s)) ** 0.5
    ),
}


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


def still_valid(D, chain):
    """The longest prefix in which each element's successor is still a nearest neighbour."""
    if len(chain) < 2:
        return chain
    best = D[chain[:-1]].min(axis=1)  # costly
    broken = np.flatnonzero(D[chain[:-1], chain[1:]] > best)
    return chain[: broken[0] + 1] if broken.size else chain


def nn_chain(distances, method):
    n = len(distances)
    D = np.where(np.eye(n) == 1, np.inf, distances)
    size = np.ones(n)
    chain, merges = [0], []
    for _ in range(n - 1):
        while len(chain) == 1 or D[chain[-1], chain[-2]] > D[chain[-1]].min():
            chain.append(int(D[chain[-1]].argmin()))
        b, a = chain.pop(), chain.pop()
        merges.append((a, b, D[a, b]))
        k = np.flatnonzero(np.maximum(D[a], D[b]) < np.inf)
        D[a, k] = D[k, a] = RULES[method](D[a, k], D[b, k], D[a, b], size[a], size[b], size[k])
        D[b] = D[:, b] = np.inf
        size[a] += size[b]
        chain = still_valid(D, chain) or [a]
    return to_linkage(merges, n)
