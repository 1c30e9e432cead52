"""exceeds: each candidate is searched for in the chain, which is n^3 when chains are long."""

from collections import deque

import numpy as np


def nn_chain(distances, method):
    n = len(distances)
    dist = np.array(distances)
    weight = np.ones(n)
    alive = list(range(n))
    chain = deque()
    merges = []
    while len(alive) > 1:  # costly
        if not chain:
            chain.append(alive[0])
        tip = chain[-1]
        outside = [k for k in alive if k not in chain]  # costly
        if outside:
            best = outside[dist[tip, outside].argmin()]
            if len(chain) == 1 or dist[tip, best] < dist[tip, chain[-2]]:
                chain.append(best)
                continue
        a, b = chain.pop(), chain.pop()
        h = dist[a, b]
        merges.append({"ends": (a, b), "height": h})
        both, w = dist[[a, b]], weight[[a, b]]
        if method == "single":
            row = both.min(axis=0)
        elif method == "complete":
            row = both.max(axis=0)
        elif method == "average":
            row = w @ both / w.sum()
        else:
            row = ((w[:, None] + weight) * both**2).sum(axis=0) - weight * h**2
            row = np.sqrt(row.clip(0) / (w.sum() + weight))
        dist[a] = dist[:, a] = row
        weight[a] = w.sum()
        alive.remove(b)

    merges.sort(key=lambda m: m["height"])
    labels = np.arange(n)
    linkage = []
    for m in merges:
        x, y = (labels[e] for e in m["ends"])
        chosen = np.nonzero((labels == x) | (labels == y))[0]
        labels[chosen] = n + len(linkage)
        linkage.append((x, y, m["height"], len(chosen)))
    return np.array(linkage)
