"""exceeds: a whole-matrix pass every 16 merges is still n/16 passes."""

import numpy as np


def combine(x, y, h, p, q, s, method):
    if method == "single":
        return np.minimum(x, y)
    if method == "complete":
        return np.maximum(x, y)
    if method == "average":
        return (p * x + q * y) / (p + q)
    return np.sqrt(np.maximum(((p + s) * x**2 + (q + s) * y**2 - s * h**2) / (p + q + s), 0))


def relabel(merges, n):
    label = np.arange(n)
    Z = np.zeros((n - 1, 4))
    for row, m in enumerate(np.argsort([m[2] for m in merges], kind="stable")):
        a, b, h = merges[m]
        inside = (label == label[a]) | (label == label[b])
        Z[row] = label[a], label[b], h, inside.sum()
        label[inside] = n + row
    return Z


TIDY_EVERY = 16


def nn_chain(distances, method):
    D = (distances + distances.T) / 2
    n = len(D)
    size, free = np.ones(n), set(range(n))
    chain, merges = [], []
    while len(free) > 1:
        if not chain:
            chain.append(min(free))
        a = chain[-1]
        pool = np.fromiter(free - {a}, int)
        b = int(pool[D[a].take(pool).argmin()])
        if len(chain) < 2 or D[a, b] < D[a, chain[-2]]:
            chain.append(b)
            continue
        a, b = chain.pop(), chain.pop()
        merges.append((a, b, D[a, b]))
        D[b, pool] = D[pool, b] = combine(
            D[a, pool], D[b, pool], D[a, b], size[a], size[b], size[pool], method
        )
        size[b] += size[a]
        free.discard(a)
        if len(merges) % TIDY_EVERY == 0:
            D = (D + D.T) / 2  # costly
    return relabel(merges, n)
