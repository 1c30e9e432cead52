"""exceeds: a property hands out a copy of the matrix at every neighbour search."""

from dataclasses import dataclass, field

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


@dataclass
class Clusters:
    _table: np.ndarray
    _sizes: np.ndarray
    history: list = field(default_factory=list)

    @property
    def table(self):
        return self._table.copy()  # costly

    def distances_from(self, i):
        row = self.table[i]
        row[self._sizes == 0] = np.inf
        row[i] = np.inf
        return row

    def merge(self, i, j, rule):
        T, s = self._table, self._sizes
        self.history.append((i, j, T[i, j]))
        T[i] = T[:, i] = rule(T[i], T[j], T[i, j], s[i], s[j], s) * (s > 0)
        s[i], s[j] = s[i] + s[j], 0


def nn_chain(distances, method):
    n = len(distances)
    state = Clusters(np.array(distances), np.ones(n))
    chain = [0]
    while len(state.history) < n - 1:
        row = state.distances_from(chain[-1])
        if len(chain) < 2 or row.min() < row[chain[-2]]:
            chain.append(int(row.argmin()))
            continue
        j, i = chain.pop(), chain.pop()
        state.merge(i, j, RULES[method])
        if not chain:
            chain.append(i)
    return to_linkage(state.history, n)
