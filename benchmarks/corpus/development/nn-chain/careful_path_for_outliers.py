"""exceeds: when one point lies far from all others, every merge searches the whole matrix."""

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


def nn_chain(distances, method):
    n = len(distances)
    D = distances.copy()
    np.fill_diagonal(D, np.inf)
    # With a far outlier, play safe and always merge the very closest pair.
    has_outlier = D.min(axis=1).max() > 5 * np.median(distances)
    size = np.ones(n)
    chain, merges = [], []
    for _ in range(n - 1):  # costly
        if has_outlier:
            a, b = np.unravel_index(np.argmin(D), D.shape)  # costly
        else:
            chain = chain or [size.argmax()]
            while len(chain) < 2 or D[chain[-1]].min() < D[chain[-1], chain[-2]]:
                chain.append(D[chain[-1]].argmin())
            a, b = chain.pop(), chain.pop()
        merges.append((a, b, D[a, b]))
        D[b] = D[:, b] = merged_row(D, size, a, b, method)
        D[a] = D[:, a] = D[b, b] = np.inf
        size[b] += size[a]
        size[a] = 0
    return to_linkage(merges, n)
