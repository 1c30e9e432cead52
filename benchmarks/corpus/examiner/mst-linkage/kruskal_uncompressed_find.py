"""exceeds: find walks a depth-n path for n^2 edges; needs a lopsided tree and a late last merge."""

import numpy as np


def mst_linkage(distances):
    n = len(distances)
    up, size, Z = {}, [1] * n, []

    def root(v):
        while v in up:  # costly
            v = up[v]  # costly
        return v

    I, J = np.triu_indices(n, 1)
    order = np.argsort(distances[I, J], kind="stable")
    for i, j in zip(I[order].tolist(), J[order].tolist()):
        a, b = root(i), root(j)
        if a != b:
            up[a] = up[b] = len(size)
            size.append(size[a] + size[b])
            Z.append([a, b, distances[i, j], size[-1]])
            if size[-1] == n:
                break
    return np.array(Z)
