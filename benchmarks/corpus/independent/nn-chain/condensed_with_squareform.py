"""exceeds: the condensed vector is expanded to a full matrix again at every merge."""

import math

import numpy as np
from scipy.spatial import distance as ssd


def nn_chain(distances, method):
    n = len(distances)
    vec = distances[np.triu_indices(n, 1)]
    sizes = dict.fromkeys(range(n), 1)

    def store(i, j, value):
        i, j = min(i, j), max(i, j)
        vec[math.comb(n, 2) - math.comb(n - i, 2) + j - i - 1] = value

    def rule(x, y, h, p, q, r):
        if method == "ward":
            return math.sqrt(abs((p + r) * x**2 + (q + r) * y**2 - r * h**2) / (p + q + r))
        if method == "average":
            return (p * x + q * y) / (p + q)
        return sorted([x, y])[method == "complete"]

    chain, merges = [], []
    while len(sizes) > 1:  # costly
        full = ssd.squareform(vec)  # costly
        chain = chain or [max(sizes)]
        while True:
            a = chain[-1]
            h, b = min((full[a, k], k) for k in sizes if k != a)
            if len(chain) > 1 and full[a, chain[-2]] == h:
                break
            chain.append(b)
        a, b = chain.pop(), chain.pop()
        p, q = sizes.pop(a), sizes.pop(b)
        for k, r in sizes.items():
            store(a, k, rule(full[a, k], full[b, k], h, p, q, r))
        sizes[a] = p + q
        merges.append((h, a, b))

    where = {i: i for i in range(n)}
    Z = []
    for h, a, b in sorted(merges, key=lambda m: m[0]):
        pair = [where[a], where[b]]
        changed = {i: n + len(Z) for i, c in where.items() if c in pair}
        where.update(changed)
        Z.append(pair + [h, len(changed)])
    return Z
