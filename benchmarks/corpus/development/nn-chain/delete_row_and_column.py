"""exceeds: np.delete copies the remaining matrix twice at every merge."""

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
    D = np.array(distances)
    np.fill_diagonal(D, np.inf)
    names = list(range(len(D)))
    size = np.ones(len(D))
    chain, merges = [], []
    while len(D) > 1:  # costly
        chain = chain or [0]
        nearest = D[chain[-1]].argmin()
        if len(chain) == 1 or D[chain[-1], nearest] < D[chain[-1], chain[-2]]:
            chain.append(nearest)
            continue
        i, j = chain.pop(), chain.pop()
        merges.append((names[i], names[j], D[i, j]))
        D[j] = D[:, j] = merged_row(D, size, i, j, method)
        D[j, j] = np.inf
        size[j] += size[i]
        D = np.delete(D, i, axis=0)  # costly
        D = np.delete(D, i, axis=1)  # costly
        size = np.delete(size, i)
        names.pop(i)
        chain = [c - (c > i) for c in chain]
    return relabel(merges, len(distances))
