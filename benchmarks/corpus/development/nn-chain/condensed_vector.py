"""within: take and put on the condensed vector move at most n entries a step."""

import numpy as np
from scipy.spatial.distance import squareform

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


def position(n, i, others):
    low, high = np.minimum(i, others), np.maximum(i, others)
    return n * low - low * (low + 1) // 2 + high - low - 1


def nn_chain(distances, method):
    n = len(distances)
    y = np.array(squareform(distances, checks=False))
    active, size = np.arange(n), np.ones(n)
    chain, merges = [], []
    while active.size > 1:
        if not chain:
            chain = [active[active.size // 2]]
        a = chain[-1]
        others = np.setdiff1d(active, [a])
        gaps = y.take(position(n, a, others))
        if len(chain) > 1 and y[position(n, a, chain[-2])] <= gaps.min():
            a, b = chain.pop(), chain.pop()
            h = y.item(position(n, a, b))
            rest = others[others != b]
            at_a, at_b = position(n, a, rest), position(n, b, rest)
            np.put(y, at_b, RULES[method](y[at_a], y[at_b], h, size[a], size[b], size[rest]))
            size[b] += size[a]
            active = others
            merges.append((a, b, h))
        else:
            chain.append(others[gaps.argmin()])
    return relabel(merges, n)
