"""within: the shrinking matrix property is a view, and a swap moves two rows and columns."""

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


class Forest:
    def __init__(self, distances, method):
        self._store = np.array(distances, float)
        self.count = len(distances)
        self.method = method
        self.names = list(range(self.count))
        self.sizes = np.ones(self.count)

    @property
    def matrix(self):
        return self._store[: self.count, : self.count]

    def neighbour(self, name):
        i = self.names.index(name)
        j = np.delete(self.matrix[i], i).argmin()
        return self.names[j + (j >= i)]

    def gap(self, u, v):
        return self.matrix[self.names.index(u), self.names.index(v)]

    def join(self, u, v):
        i, j = sorted(map(self.names.index, (u, v)))
        M, s = self.matrix, self.sizes
        M[i] = M[:, i] = combine(M[i], M[j], M[i, j], s[i], s[j], s[: self.count], self.method)
        s[i] += s[j]
        last = self.count - 1
        M[[j, last]] = M[[last, j]]
        M[:, [j, last]] = M[:, [last, j]]
        s[j], self.names[j] = s[last], self.names[last]
        self.names.pop()
        self.count = last


def nn_chain(distances, method):
    f = Forest(distances, method)
    chain, merges = [], []
    while f.matrix.size > 1:
        if not chain:
            chain.append(f.names[0])
        v = f.neighbour(chain[-1])
        if len(chain) > 1 and f.gap(*chain[-2:]) <= f.gap(chain[-1], v):
            u, v = chain.pop(), chain.pop()
            merges.append((u, v, f.gap(u, v)))
            f.join(u, v)
        else:
            chain.append(v)
    return to_linkage(merges, len(distances))
