"""within: sorts all pairs once; the O(n) relabelling fires only n-1 times."""

import itertools


def mst_linkage(distances):
    n = len(distances)
    pairs = sorted(itertools.combinations(range(n), 2), key=lambda p: distances[p])
    tag, Z = list(range(n)), []
    for i, j in pairs:
        if tag[i] != tag[j]:
            old = tag[i], tag[j]
            for v in range(n):
                if tag[v] in old:
                    tag[v] = n + len(Z)
            Z.append((*old, distances[i, j], tag.count(tag[i])))
    return tuple(Z)
