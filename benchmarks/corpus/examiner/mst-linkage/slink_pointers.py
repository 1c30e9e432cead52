"""within: SLINK does two linear sweeps per inserted point."""

import numpy as np


def relabel(merges, n):
    label = np.arange(n)
    Z = np.zeros((n - 1, 4))
    for row, m in enumerate(np.argsort([m[2] for m in merges], kind="stable")):
        a, b, h = merges[m]
        inside = (label == label[a]) | (label == label[b])
        Z[row] = label[a], label[b], h, inside.sum()
        label[inside] = n + row
    return Z


def mst_linkage(distances):
    n = len(distances)
    pi, lam = {}, {}
    for new in range(n):
        pi[new], lam[new] = new, (np.inf, new, new)
        m = [(d, new, i) for i, d in enumerate(distances[: new + 1, : new + 1][new])]
        for i in range(new):
            if lam[i] >= m[i]:
                m[pi[i]] = min(m[pi[i]], lam[i])
                lam[i], pi[i] = m[i], new
            else:
                m[pi[i]] = min(m[pi[i]], m[i])
        pi.update({i: new for i in range(new) if lam[i] >= lam[pi[i]]})
    return relabel([lam[i][::-1] for i in range(n - 1)], n)
