"""within: the matrix is condensed once, and each step gathers O(n) entries by index."""

import numpy as np
from scipy.spatial.distance import squareform


class DisjointSets:
    def __init__(self, n):
        self.up = list(range(n))
        self.size = [1] * n

    def find(self, x):
        while self.up[x] != x:
            x = self.up[x]
        return x

    def link(self, x, y, height):
        x, y = self.find(x), self.find(y)
        self.up[x] = self.up[y] = len(self.up)
        self.up.append(len(self.up))
        self.size.append(self.size[x] + self.size[y])
        return [min(x, y), max(x, y), height, self.size[-1]]


def position(n, i, j):
    lo, hi = np.minimum(i, j), np.maximum(i, j)
    return lo * (2 * n - lo - 3) // 2 + hi - 1


def nn_chain(distances, method):
    n = len(distances)
    y = squareform(distances, checks=False).copy()
    if method == "ward":
        y **= 2
    m = np.ones(n)
    live = np.arange(n)
    chain, edges = [], []
    while live.size > 1:
        if not chain:
            chain.append(live[-1])
        i = chain[-1]
        ks = np.setdiff1d(live, [i])
        j = ks[y[position(n, i, ks)].argmin()]
        if len(chain) == 1 or y[position(n, i, j)] < y[position(n, i, chain[-2])]:
            chain.append(j)
            continue
        j = chain[-2]
        del chain[-2:]
        ks = ks[ks != j]
        h, ik, jk = y[position(n, i, j)], position(n, i, ks), position(n, j, ks)
        if method == "ward":
            y[jk] = ((m[i] + m[ks]) * y[ik] + (m[j] + m[ks]) * y[jk] - m[ks] * h) / (
                m[i] + m[j] + m[ks]
            )
        elif method == "average":
            y[jk] += (y[ik] - y[jk]) * m[i] / (m[i] + m[j])
        else:
            y[jk] = {"single": np.fmin, "complete": np.fmax}[method](y[ik], y[jk])
        m[j] += m[i]
        live = live[live != i]
        edges.append((i, j, np.sqrt(h) if method == "ward" else h))
    sets = DisjointSets(n)
    return np.array([sets.link(*e) for e in sorted(edges, key=lambda e: e[2])])
