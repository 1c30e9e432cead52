"""within: the matrix is copied only after it loses a quarter of its rows, a geometric sum."""

import numpy as np


def updated(x, y, h, p, q, r, method):
    if method == "ward":
        return np.sqrt(((p + r) * x**2 + (q + r) * y**2 - r * h**2) / (p + q + r))
    if method == "average":
        return (p * x + q * y) / (p + q)
    return np.where(x < y, x, y) if method == "single" else np.where(x > y, x, y)


def nn_chain(distances, method):
    n = len(distances)
    work = np.where(np.eye(n, dtype=bool), np.inf, distances)
    point, size, used = np.arange(n), np.ones(n), np.ones(n, dtype=bool)
    chain, pairs, heights = [], [], []
    for remaining in range(n, 1, -1):
        if remaining < 0.75 * len(work):
            slot = np.cumsum(used) - 1
            chain = [slot[c] for c in chain]
            work = work[used][:, used].copy()
            point, size, used = point[used], size[used], used[used]
        if not chain:
            chain = [used.argmax()]
        while len(chain) < 2 or work[chain[-1]].min() < work[chain[-1], chain[-2]]:
            chain.append(work[chain[-1]].argmin())
        *chain, a, b = chain
        pairs.append(point[[a, b]])
        heights.append(work[a, b])
        row = updated(work[a], work[b], work[a, b], size[a], size[b], size, method)
        row[a] = np.inf
        work[a], work[:, a] = row, row
        work[b], work[:, b] = np.inf, np.inf
        size[a] += size[b]
        used[b] = False
    tag, out = np.arange(n), []
    for t in np.argsort(heights, kind="mergesort"):
        u, v = tag[pairs[t]]
        both = np.flatnonzero((tag == u) | (tag == v))
        tag[both] = n + len(out)
        out.append([u, v, heights[t], both.size])
    return np.array(out)
