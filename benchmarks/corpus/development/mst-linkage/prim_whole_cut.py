"""exceeds: each step gathers and searches every edge between the tree and the rest."""

import numpy as np


def number_clusters(merges, n):
    name = {p: p for p in range(n)}
    members = {p: {p} for p in range(n)}
    table = []
    for new, (a, b, height) in enumerate(sorted(merges, key=lambda m: m[2]), start=n):
        members[new] = members.pop(name[a]) | members.pop(name[b])
        table.append((name[a], name[b], height, len(members[new])))
        name.update(dict.fromkeys(members[new], new))
    return table


def mst_linkage(distances):
    n = len(distances)
    inside, outside = [0], list(range(1, n))
    edges = []
    while outside:  # costly
        cut = distances[np.ix_(inside, outside)]  # costly
        r, c = divmod(int(cut.argmin()), len(outside))  # costly
        edges.append((inside[r], outside[c], cut[r, c]))
        inside.append(outside.pop(c))
    return number_clusters(edges, n)
