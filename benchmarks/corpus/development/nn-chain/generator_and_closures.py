"""within: a generator keeps the chain between merges, and each closure works on one row."""

import numpy as np

RULES = {
    "single": lambda x, y, h, p, q, r: np.minimum(x, y),
    "complete": lambda x, y, h, p, q, r: np.maximum(x, y),
    "average": lambda x, y, h, p, q, r: (p * x + q * y) / (p + q),
    "ward": lambda x, y, h, p, q, r: np.sqrt(
        ((p + r) * x**2 + (q + r) * y**2 - r * h**2) / (p + q + r)
    ),
}


def number_clusters(merges, n):
    name = {p: p for p in range(n)}
    members = {p: {p} for p in range(n)}
    table = []
    for new, (a, b, height) in enumerate(sorted(merges, key=lambda m: m[2]), start=n):
        members[new] = members.pop(name[a]) | members.pop(name[b])
        table.append((name[a], name[b], height, len(members[new])))
        name.update(dict.fromkeys(members[new], new))
    return table


def reciprocal_pairs(alive, row_of):
    chain = []
    while np.count_nonzero(alive) > 1:
        if not chain:
            chain.append(int(np.flatnonzero(alive)[-1]))
        row = row_of(chain[-1])
        if len(chain) > 1 and row[chain[-2]] == row.min():
            yield chain.pop(), chain.pop()
        else:
            chain.append(int(row.argmin()))


def nn_chain(distances, method):
    work = distances.copy()
    n = work.shape[0]
    alive, size = np.full(n, True), np.ones(n)

    def row_of(i):
        return np.where(alive & (np.arange(n) != i), work[i], np.inf)

    def merge(i, j):
        h = work[i, j]
        work[j, :] = work[:, j] = RULES[method](row_of(i), row_of(j), h, size[i], size[j], size)
        size[j] += size[i]
        alive[i] = False
        return i, j, h

    return number_clusters([merge(*pair) for pair in reciprocal_pairs(alive, row_of)], n)
