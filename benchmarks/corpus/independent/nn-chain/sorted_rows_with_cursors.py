"""within: rows are sorted once, and their cursors only move forward past merged clusters."""

from collections import namedtuple

import numpy as np

Merge = namedtuple("Merge", "height node left right size")


def nn_chain(distances, method):
    n = len(distances)
    total = 2 * n - 1
    G = np.full((total, total), np.inf)
    G[:n, :n] = distances
    G[range(n), range(n)] = np.inf
    ranked = list(np.argsort(G[:n, :n], axis=1))
    cursor = [0] * total
    size = np.concatenate([np.ones(n), np.zeros(n - 1)])
    top = [0.0] * n

    def neighbour(c):
        # The sorted row covers the clusters known when c appeared; later ones are scanned.
        known = len(ranked[c])
        while cursor[c] < known and not size[ranked[c][cursor[c]]]:
            cursor[c] += 1
        older = ranked[c][cursor[c] : cursor[c] + 1]
        options = np.r_[older, known + np.flatnonzero(size[known:])]
        return int(options[G[c, options].argmin()])

    chain, merges = [0], []
    for node in range(n, total):
        while True:
            c = neighbour(chain[-1])
            if len(chain) > 1 and G[chain[-1], chain[-2]] <= G[chain[-1], c]:
                break
            chain.append(c)
        a, b = chain.pop(), chain.pop()
        p, q = size[a], size[b]
        size[[a, b]] = 0
        (ks,) = size.nonzero()
        x, y, r = G[a, ks], G[b, ks], size[ks]
        G[node, ks] = G[ks, node] = {
            "single": lambda: np.minimum(x, y),
            "complete": lambda: np.maximum(x, y),
            "average": lambda: (p * x + q * y) / (p + q),
            "ward": lambda: np.sqrt(
                ((p + r) * x**2 + (q + r) * y**2 - r * G[a, b] ** 2) / (p + q + r)
            ),
        }[method]()
        size[node] = p + q
        ranked.append(np.argsort(G[node, :node]))
        top.append(max(G[a, b], top[a], top[b]))
        merges.append(Merge(top[node], node, a, b, p + q))
        chain = chain or [node]
    merges.sort()
    final = {m.node: n + t for t, m in enumerate(merges)}
    return [
        [final.get(m.left, m.left), final.get(m.right, m.right), m.height, m.size] for m in merges
    ]
