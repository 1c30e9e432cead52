"""within: each step wraps one row in a Series; slow but linear."""

import numpy as np
import pandas as pd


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
    values = np.array(distances, dtype=float)
    n = len(values)
    sizes = pd.Series(1.0, index=range(n))

    def row(i):
        return pd.DataFrame(values, copy=False).iloc[i].loc[sizes.index].drop(i)

    chain, merges = [], []
    while len(sizes) > 1:
        if not chain:
            chain.append(sizes.idxmax())
        r = row(chain[-1])
        if len(chain) == 1 or r.min() < r.loc[chain[-2]]:
            chain.append(r.idxmin())
        else:
            a, b = chain.pop(), chain.pop()
            x, y = r.drop(b), row(b).drop(a)
            new = RULES[method](x, y, r.loc[b], sizes.loc[a], sizes.loc[b], sizes.loc[x.index])
            keep = x.index.to_numpy()
            values[b, keep] = values[keep, b] = new.to_numpy()
            sizes.loc[b] += sizes.loc[a]
            sizes = sizes.drop(a)
            merges.append((a, b, r.loc[b]))
    return to_linkage(merges, n)
