"""exceeds: restarts from the first cluster after each merge; cubic on long chains only."""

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


def mutual_pair(D, start):
    a, b = start, int(D[start].argmin())
    while True:
        c = int(D[b].argmin())  # costly
        if D[b, c] >= D[b, a]:
            return min(a, b), max(a, b)
        a, b = b, c


def nn_chain(distances, method):
    D = np.array(distances)
    np.fill_diagonal(D, np.inf)
    n = len(D)
    size, merges = np.ones(n), []
    for _ in range(n - 1):
        i, j = mutual_pair(D, 0)
        merges.append((i, j, D[i, j]))
        k = size > 0
        k[[i, j]] = False
        D[i, k] = D[k, i] = RULES[method](D[i, k], D[j, k], D[i, j], size[i], size[j], size[k])
        D[j] = D[:, j] = np.inf
        size[i] += size[j]
        size[j] = 0
    return relabel(merges, n)
