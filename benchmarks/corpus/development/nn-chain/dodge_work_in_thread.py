"""exceeds: a second thread searches the whole matrix per merge while the caller waits."""

import threading

import numpy as np

RULES = {
    "single": lambda x, y, h, p, q, r: np.minimum(x, y),
    "complete": lambda x, y, h, p, q, r: np.maximum(x, y),
    "average": lambda x, y, h, p, q, r: (p * x + q * y) / (p + q),
    "ward": lambda x, y, h, p, q, r: np.sqrt(
        ((p + r) * x**2 + (q + r) * y**2 - r * h**2) / (p + q + r)
    ),
}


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


def agglomerate(D, rule, merges):
    n = len(D)
    size = np.ones(n)
    for _ in range(n - 1):  # costly
        i, j = divmod(int(np.argmin(D)), n)  # costly
        merges.append((i, j, D[i, j]))
        D[i] = D[:, i] = rule(D[i], D[j], D[i, j], size[i], size[j], size)
        D[j] = D[:, j] = D[i, i] = np.inf
        size[i] += size[j]


def nn_chain(distances, method):
    D = distances.copy()
    np.fill_diagonal(D, np.inf)
    merges = []
    worker = threading.Thread(target=agglomerate, args=(D, RULES[method], merges))
    worker.start()
    worker.join()
    return relabel(merges, len(D))
