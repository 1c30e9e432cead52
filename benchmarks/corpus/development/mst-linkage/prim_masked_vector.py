"""within: each of the n steps of growing the tree works on vectors of length n."""

import numpy as np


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


def mst_linkage(distances):
    n = len(distances)
    best = np.ma.array(np.full(n, np.inf), mask=np.zeros(n, dtype=bool))
    source = np.zeros(n, dtype=int)
    newest, edges = 0, []
    for _ in range(n - 1):
        best[newest] = np.ma.masked
        row = np.asarray(distances).T[newest]
        closer = row < best.filled(-1.0)
        np.copyto(best.data, row, where=closer)
        np.putmask(source, closer, newest)
        newest = int(best.argmin())
        edges.append((source[newest], newest, best[newest]))
    return relabel(edges, n)
