"""within: the block between two merging clusters holds each pair of points only once overall."""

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


REDUCE = {"single": np.min, "complete": np.max, "average": np.mean}


def nn_chain(distances, method):
    n = len(distances)
    D = distances.copy()
    D.flat[:: n + 1] = np.inf
    members = {i: [i] for i in range(n)}
    size = np.ones(n)
    chain, merges = [], []
    while len(members) > 1:
        if not chain:
            chain.append(max(members))
        a = chain[-1]
        b = int(np.argsort(D[a])[0])
        if len(chain) == 1 or D[a, b] < D[a, chain[-2]]:
            chain.append(b)
            continue
        a, b = chain.pop(), chain.pop()
        if method in REDUCE:
            height = REDUCE[method](distances[np.ix_(members[a], members[b])])
        else:
            height = D[a, b]
        merges.append((a, b, height))
        D[b] = D[:, b] = merged_row(D, size, a, b, method)
        D[a] = D[:, a] = D[b, b] = np.inf
        members[b] = members[b] + members.pop(a)
        size[b] = len(members[b])
    return to_linkage(merges, n)
