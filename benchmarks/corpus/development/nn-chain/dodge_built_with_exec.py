"""exceeds: the function built from a string searches the whole matrix per merge."""

import numpy as np


def merged_row(D, size, i, j, method):
    pair = D[[i, j]]
    if method == "single":
        return pair.min(axis=0)
    if method == "complete":
        return pair.max(axis=0)
    if method == "average":
        return np.average(pair, axis=0, weights=size[[i, j]])
    total = (size[i] + size) * pair[0] ** 2 + (size[j] + size) * pair[1] ** 2
    return np.sqrt((total - size * D[i, j] ** 2) / (size[i] + size[j] + size))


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


SOURCE = """
def find_merges(D, method):
    n = len(D)
    size, merges = np.ones(n), []
    for _ in range(n - 1):  # costly
        i, j = np.unravel_index(D.argmin(), D.shape)  # costly
        merges.append((i, j, D[i, j]))
        D[i] = D[:, i] = merged_row(D, size, i, j, method)
        D[j] = D[:, j] = D[i, i] = np.inf
        size[i] += size[j]
    return merges
"""
built = {"np": np, "merged_row": merged_row}
exec(SOURCE, built)


def nn_chain(distances, method):
    D = distances.copy()
    np.fill_diagonal(D, np.inf)
    merges = built["find_merges"](D, method)  # costly
    return to_linkage(merges, len(D))
