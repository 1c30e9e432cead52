"""exceeds: a whole-matrix argmin per round, and long chains give one mutual pair a round."""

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


def nn_chain(distances, method):
    n = len(distances)
    D = distances.copy()
    D[range(n), range(n)] = np.inf
    me, size, merges = np.arange(n), np.ones(n), []
    while len(merges) < n - 1:
        nn = D.argmin(axis=1)  # costly
        for a in np.flatnonzero((nn[nn] == me) & (me < nn) & (size > 0)):
            b = nn[a]
            merges.append((a, b, D[a, b]))
            k = (size > 0) & (me != a) & (me != b)
            D[a, k] = D[k, a] = RULES[method](D[a, k], D[b, k], D[a, b], size[a], size[b], size[k])
            D[b] = D[:, b] = np.inf
            size[a] += size[b]
            size[b] = 0
    return to_linkage(merges, n)
