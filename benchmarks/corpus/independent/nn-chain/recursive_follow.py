"""within: the recursion is the chain, with O(n) calls and merges that each touch one row."""

import sys

import numpy as np


def nn_chain(distances, method):
    n = distances.shape[0]
    D = distances + np.diag(np.full(n, np.inf))
    w = np.ones(n)
    log = []

    def fuse(i, j):
        h = D[i, j]
        if method == "ward":
            row = np.sqrt(
                ((w[i] + w) * D[i] ** 2 + (w[j] + w) * D[j] ** 2 - w * h * h) / (w[i] + w[j] + w)
            )
        elif method == "average":
            row = np.average(D[[i, j]], axis=0, weights=w[[i, j]])
        elif method == "complete":
            row = D[[i, j]].max(axis=0)
        else:
            row = D[[i, j]].min(axis=0)
        i, j = sorted((i, j))
        D[i] = D[:, i] = row
        D[j] = D[:, j] = D[i, i] = np.inf
        w[i] += w[j]
        log.append((i, j, h))

    def follow(here, came_from):
        """Return True if here was merged with came_from, False if with a later cluster."""
        while True:
            there = int(D[here].argmin())
            if came_from is not None and D[here, came_from] <= D[here, there]:
                fuse(here, came_from)
                return True
            if follow(there, here):
                return False

    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + n)
    try:
        while len(log) < n - 1:
            follow(0, None)
    finally:
        sys.setrecursionlimit(limit)

    owner = np.arange(n)
    Z = np.empty((n - 1, 4))
    for t, (i, j, h) in enumerate(sorted(log, key=lambda m: m[2])):
        inside = np.isin(owner, owner[[i, j]])
        Z[t] = owner[i], owner[j], h, inside.sum()
        owner[inside] = n + t
    return Z
