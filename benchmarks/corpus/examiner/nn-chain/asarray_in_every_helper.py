"""within: helpers receive the matrix, but asarray, squeeze, T and reshape make no copy."""

import numpy as np


def combine(x, y, h, p, q, s, method):
    if method == "single":
        return np.minimum(x, y)
    if method == "complete":
        return np.maximum(x, y)
    if method == "average":
        return (p * x + q * y) / (p + q)
    return np.sqrt(np.maximum(((p + s) * x**2 + (q + s) * y**2 - s * h**2) / (p + q + s), 0))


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


def get_row(matrix, i):
    matrix = np.atleast_2d(np.asarray(matrix, dtype=float))
    matrix = np.ascontiguousarray(np.squeeze(matrix)).astype(np.float64, copy=False)
    n = np.shape(matrix)[0]
    return matrix.T.T.reshape(-1)[i * n : (i + 1) * n].copy()


def nearest(matrix, dead, i, prefer):
    row = get_row(matrix, i)
    row[dead] = np.inf
    row[i] = np.inf
    j = int(row.argmin())
    return prefer if prefer is not None and row[prefer] <= row[j] else j


def nn_chain(distances, method):
    D = np.array(distances, dtype=float, order="C")
    n = len(D)
    dead, size = np.zeros(n, bool), np.ones(n)
    stack, merges = [], []
    while len(merges) < n - 1:
        stack = stack or [int(dead.argmin())]
        before = stack[-2] if len(stack) > 1 else None
        a = stack[-1]
        b = nearest(D, dead, a, before)
        if b != before:
            stack = stack + [b]
        else:
            stack = stack[:-2]
            merges.append((a, b, D[a, b]))
            new = combine(get_row(D, a), get_row(D, b), D[a, b], size[a], size[b], size, method)
            dead[a] = True
            D[b] = D[:, b] = np.where(dead, 0, new)
            np.fill_diagonal(D, 0)
            size[b] += size[a]
    return to_linkage(merges, n)
