"""within: the matrix is rebuilt only after shrinking by a quarter, a geometric sum."""

import numpy as np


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


def nn_chain(distances, method):
    D = distances.astype(float)
    n = len(D)
    name, size, live = np.arange(n), np.ones(n), np.ones(n, bool)
    chain, merges = [], []
    for left in range(n, 1, -1):
        if left <= 0.75 * len(D):
            position = np.cumsum(live) - 1
            chain = [int(position[c]) for c in chain]
            D = D[live][:, live]
            name, size, live = name[live], size[live], live[live]
        if not chain:
            chain = [int(live.argmax())]
        while True:
            a = chain[-1]
            row = np.where(live, D[a], np.inf)
            row[a] = np.inf
            if len(chain) > 1 and row[chain[-2]] == row.min():
                break
            chain.append(int(row.argmin()))
        a, b = chain.pop(), chain.pop()
        merges.append((name[a], name[b], D[a, b]))
        live[b] = False
        new = RULES[method](D[a, live], D[b, live], D[a, b], size[a], size[b], size[live])
        D[a, live] = D[live, a] = new
        size[a] += size[b]
    return relabel(merges, n)
