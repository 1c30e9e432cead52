"""within: the matrix has a slot for every future cluster, but a step touches only a few columns."""

import numpy as np

RULES = {
    "single": lambda x, y, h, p, q, r: np.minimum(x, y),
    "complete": lambda x, y, h, p, q, r: np.maximum(x, y),
    "average": lambda x, y, h, p, q, r: (p * x + q * y) / (p + q),
    "ward": lambda x, y, h, p, q, r: np.sqrt(
        ((p + r) * x**2 + (q + r) * y**2 - r * h**2) / (p + q + r)
    ),
}


def to_linkage(merges, n):
    parent = list(range(2 * n - 1))
    count = [1] * n

    def find(x):
        while parent[x] != x:
            parent[x] = parent[parent[x]]
            x = parent[x]
        return x

    rows = []
    for a, b, height in sorted(merges, key=lambda m: m[2]):
        a, b = find(a), find(b)
        parent[a] = parent[b] = len(count)
        count.append(count[a] + count[b])
        rows.append([a, b, height, count[-1]])
    return rows


def nn_chain(distances, method):
    n = len(distances)
    big = np.pad(distances, (0, n - 1), constant_values=np.inf)
    big[np.diag_indices_from(big)] = np.inf
    size = np.r_[np.ones(n), np.zeros(n - 1)]
    leaf = list(range(n))
    chain, merges = [], []
    for new in range(n, 2 * n - 1):
        seen = big[:new, :new]
        if not chain:
            chain.append(new - 1)
        while True:
            column = seen[:, chain[-1]]
            if len(chain) > 1 and column[chain[-2]] <= np.min(column):
                break
            chain.append(int(np.argmin(column)))
        a, b = chain.pop(), chain.pop()
        h = seen[a, b]
        column = RULES[method](seen[:, a], seen[:, b], h, size[a], size[b], size[:new])
        big[:new, new] = column
        np.swapaxes(big, 0, 1)[:new, new] = column
        big[:, [a, b]] = np.inf
        big[[a, b], :] = np.inf
        size[new] = size[a] + size[b]
        leaf.append(leaf[a])
        merges.append((leaf[a], leaf[b], h))
    return to_linkage(merges, n)
