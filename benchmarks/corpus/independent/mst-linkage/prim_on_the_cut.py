"""exceeds: every step gathers and scans the whole block between the tree and the rest."""

import numpy as np


def mst_linkage(distances):
    n = len(distances)
    inside, outside = [0], list(range(1, n))
    edges = []
    while outside:  # costly
        cut = distances[np.ix_(inside, outside)]  # costly
        r, c = np.unravel_index(cut.argmin(), cut.shape)  # costly
        edges.append((cut[r, c], inside[r], outside[c]))
        inside.append(outside.pop(c))
    label = np.arange(n)
    Z = []
    for new, (h, u, v) in enumerate(sorted(edges), n):
        a, b = label[u], label[v]
        label[np.isin(label, (a, b))] = new
        Z.append([a, b, h, np.count_nonzero(label == new)])
    return np.array(Z)
