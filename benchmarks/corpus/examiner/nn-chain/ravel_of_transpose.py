"""exceeds: ravel of a transposed matrix copies it at every column read."""

import numpy as np


RULES = {
    "single": lambda x, y, h, p, q, s: np.fmin(x, y),
    "complete": lambda x, y, h, p, q, s: np.fmax(x, y),
    "average": lambda x, y, h, p, q, s: x * (p / (p + q)) + y * (q / (p + q)),
    "ward": lambda x, y, h, p, q, s: (
        np.abs(((p + s) * x * x + (q + s) * y * y - s * h * h) / (p + q + s)) ** 0.5
    ),
}


def relabel(merges, n):
    label = np.arange(n)
    Z = np.zeros((n - 1, 4))
    for row, m in enumerate(np.argsort([m[2] for m in merges], kind="stable")):
        a, b, h = merges[m]
        inside = (label == label[a]) | (label == label[b])
        Z[row] = label[a], label[b], h, inside.sum()
        label[inside] = n + row
    return Z


def column(matrix, j):
    n = len(matrix)
    return matrix.T.ravel()[j * n : (j + 1) * n]  # costly


def nn_chain(distances, method):
    M = np.array(distances, dtype=float, order="C")
    n = len(M)
    M.flat[:: n + 1] = np.inf
    members = np.ones(n)
    walk, merges = [], []
    while members.max() < n:
        walk = walk or [int(members.argmax())]
        col = column(M, walk[-1])
        step = int(col.argmin())
        if len(walk) == 1 or col[step] < col[walk[-2]]:
            walk.append(step)
            continue
        u, v = walk.pop(), walk.pop()
        merges.append((u, v, col[v]))
        k = np.setdiff1d(members.nonzero()[0], (u, v))
        M[k, v] = M[v, k] = RULES[method](
            col[k], M[k, v], col[v], members[u], members[v], members[k]
        )
        M[u] = M[:, u] = np.inf
        members[v] += members[u]
        members[u] = 0
    return relabel(merges, n)
