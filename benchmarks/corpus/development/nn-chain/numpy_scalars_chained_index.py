"""within: D[a][k] makes a view and reads one number, so the loops are slow but quadratic."""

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


def nn_chain(distances, method):
    D = np.copy(distances)
    n = np.shape(D)[0]
    size = np.ones(n, dtype=np.int64)
    chain = np.zeros(n + 1, dtype=np.int64)
    depth = 0
    merges = []
    while len(merges) < n - 1:
        if depth == 0:
            chain[0] = np.nonzero(size)[0][0]
            depth = 1
        a = chain[depth - 1]
        b, best = -1, np.float64("inf")
        if depth > 1:
            b = chain[depth - 2]
            best = D[a][b]
        for k in range(np.size(D, 1)):
            if size[k] and k != a and np.less(D[a][k], best):
                b, best = k, D[a][k]
        if depth > 1 and b == chain[depth - 2]:
            depth -= 2
            for k in range(len(D)):
                if size[k] and k != a and k != b:
                    value = RULES[method](D[:, a][k], D[b, :][k], best, size[a], size[b], size[k])
                    D[b][k] = D[k][b] = value
            size[b] += size[a]
            size[a] = 0
            merges.append([a, b, best])
        else:
            chain[depth] = b
            depth += 1
    return relabel(merges, n)
