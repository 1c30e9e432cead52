"""within: each round scans the whole matrix, but there are at most log n rounds."""

import numpy as np


def mst_linkage(distances):
    n = len(distances)
    part = np.arange(n)
    edges = []
    while len(edges) < n - 1:
        outside = np.where(part[:, None] == part, np.inf, distances)
        target, gap = outside.argmin(axis=1), outside.min(axis=1)
        offers = {}
        for i, j in enumerate(target):
            offer = (gap[i], min(i, j), max(i, j))
            offers[part[i]] = min(offer, offers.get(part[i], offer))
        for h, i, j in sorted(offers.values()):
            if part[i] != part[j]:
                part[part == part[j]] = part[i]
                edges.append((h, i, j))
    part = np.arange(n)
    Z = np.empty((n - 1, 4))
    for t, (h, i, j) in enumerate(sorted(edges)):
        joined = (part == part[i]) | (part == part[j])
        Z[t] = part[i], part[j], h, joined.sum()
        part[joined] = n + t
    return Z
