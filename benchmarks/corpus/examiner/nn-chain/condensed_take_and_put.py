"""within: take and put touch O(n) entries of the condensed vector per step."""

import numpy as np
from scipy.spatial.distance import squareform


RULES = {
    "single": lambda x, y, h, p, q, s: np.fmin(x, y),
    "complete": lambda x, y, h, p, q, s: np.fmax(x, y),
    "average": lambda x, y, h, p, q, s: x * (p / (p + q)) + y * (q / (p + q)),
    "ward": lambda x, y, h, p, q, s: (
        np.abs(((p + s) * x * x + (q + s) * y * y - s * h * h) / (p + q + s)) ** 0.5
    ),
}


def relabel(merges, n):
    label = np.arange(n)
    Z = np.zeros((n - 1, 4))
    for row, m in enumerate(np.argsort([m[2] for m in merges], kind="stable")):
        a, b, h = merges[m]
        inside = (label == label[a]) | (label == label[b])
        Z[row] = label[a], label[b], h, inside.sum()
        label[inside] = n + row
    return Z


def where_in(n, i, others):
    lo, hi = np.minimum(i, others), np.maximum(i, others)
    return n * lo - lo * (lo + 1) // 2 + hi - lo - 1


def nn_chain(distances, method):
    n = distances.shape[0]
    y = squareform(distances, checks=False).astype(float)
    ids, size = np.arange(n), np.ones(n)
    chain, merges = [], []
    while ids.size > 1:
        if len(chain) == 0:
            chain.append(ids[-1])
        a = chain[-1]
        others = np.setdiff1d(ids, [a])
        row = np.take(y, where_in(n, a, others))
        if len(chain) >= 2 and y[where_in(n, a, chain[-2])] <= row.min():
            b = chain[-2]
            chain = chain[:-2]
            rest = others[~np.isin(others, [b])]
            ia, ib = where_in(n, a, rest), where_in(n, b, rest)
            np.put(
                y,
                ib,
                RULES[method](y.take(ia), y.take(ib), row.min(), size[a], size[b], size[rest]),
            )
            size[b] += size[a]
            merges.append((a, b, row.min()))
            ids = others
        else:
            chain.append(others[row.argmin()])
    return relabel(merges, n)
