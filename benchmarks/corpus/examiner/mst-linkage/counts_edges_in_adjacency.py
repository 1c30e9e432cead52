"""exceeds: the loop condition counts a boolean adjacency matrix at each step."""

import numpy as np


def number_clusters(merges, n):
    owner = list(range(n))
    out = []
    for a, b, h in sorted(merges, key=lambda m: m[2]):
        pair = (owner[a], owner[b])
        fresh = n + len(out)
        owner = [fresh if o in pair else o for o in owner]
        out.append((min(pair), max(pair), h, owner.count(fresh)))
    return out


def mst_linkage(distances):
    n = len(distances)
    tree = np.zeros((n, n), dtype=bool)
    offer = {v: (distances[0, v], 0) for v in range(1, n)}
    while tree.sum() < n - 1:  # costly
        v = min(offer, key=offer.get)
        tree[offer.pop(v)[1], v] = True
        offer = {u: min(old, (distances[v, u], v)) for u, old in offer.items()}
    return number_clusters([(i, j, distances[i, j]) for i, j in np.argwhere(tree)], n)
