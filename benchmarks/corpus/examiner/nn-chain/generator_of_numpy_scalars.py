"""within: a generator of merges with scalar loops over one row per step."""

import itertools

import numpy as np


def new_distance(x, y, h, p, q, s, method):
    if method == "ward":
        top = (p + s) * x * x + (q + s) * y * y - s * h * h
        return max(top / (p + q + s), 0.0) ** 0.5
    elif method == "average":
        return (p * x + q * y) / (p + q)
    elif method == "complete":
        return x if x > y else y
    return x if x < y else y


def to_linkage(merges, n):
    parent = list(range(2 * n - 1))
    count = [1] * (2 * n - 1)

    def find(v):
        while parent[v] != v:
            parent[v] = parent[parent[v]]
            v = parent[v]
        return v

    rows = []
    for new, (a, b, h) in enumerate(sorted(merges, key=lambda m: m[2]), start=n):
        a, b = find(a), find(b)
        parent[a] = parent[b] = new
        count[new] = count[a] + count[b]
        rows.append([a, b, h, count[new]])
    return np.array(rows, dtype=float)


def reciprocal_pairs(D, size):
    trail = []
    while np.count_nonzero(size) > 1:
        if not trail:
            trail.append(next(itertools.compress(itertools.count(), size)))
        tip = trail[-1]
        winner = trail[-2] if len(trail) > 1 else None
        for (j,), value in np.ndenumerate(D[tip]):
            if j != tip and size[j] and (winner is None or np.less(value, D[tip][winner])):
                winner = j
        if trail[-2:-1] == [winner]:
            yield trail.pop(), trail.pop()
        else:
            trail.append(winner)


def nn_chain(distances, method):
    D = np.copy(distances)
    size = np.ones(len(D), dtype=np.int64)
    merges = []
    for i, j in reciprocal_pairs(D, size):
        merges.append((i, j, D[i][j]))
        for k in (k for k in np.nonzero(size)[0] if k not in (i, j)):
            D[:, k][j] = D[k][j] = new_distance(
                D[k][i], D[k][j], D[i][j], size[i], size[j], size[k], method
            )
        size[j] += size[i]
        size[i] = 0
    return to_linkage(merges, len(D))
