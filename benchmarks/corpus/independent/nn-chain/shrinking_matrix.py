"""exceeds: deleting a row and a column copies the remaining matrix at every merge."""

import numpy as np


def without(matrix, index):
    matrix = np.delete(matrix, index, axis=0)  # costly
    return np.delete(matrix, index, axis=1)  # costly


def to_linkage(merges, n):
    parent, weight, rows = {}, {}, []
    for h, *ends in sorted(merges, key=lambda m: m[0]):
        roots = []
        for e in ends:
            while e in parent:
                e = parent[e]
            roots.append(e)
        new = n + len(rows)
        parent.update(dict.fromkeys(roots, new))
        weight[new] = sum(weight.get(r, 1) for r in roots)
        rows.append(roots + [h, weight[new]])
    return np.array(rows)


def nn_chain(distances, method):
    n = len(distances)
    dm = distances + np.diag([np.inf] * n)
    names, sizes = list(range(n)), [1] * n
    chain, merges = [], []
    while len(names) > 1:  # costly
        if not chain:
            chain.append(0)
        while len(chain) == 1 or dm[chain[-1], chain[-2]] > dm[chain[-1]].min():
            chain.append(int(dm[chain[-1]].argmin()))
        lo, hi = sorted((chain.pop(), chain.pop()))
        merges.append((dm[lo, hi], names[lo], names[hi]))
        p, q, r = sizes[lo], sizes[hi], np.array(sizes)
        if method == "ward":
            new = (p + r) * dm[lo] ** 2 + (q + r) * dm[hi] ** 2 - r * dm[lo, hi] ** 2
            new = np.sqrt(new / (p + q + r))
        elif method == "average":
            new = (p * dm[lo] + q * dm[hi]) / (p + q)
        else:
            new = (np.minimum if method == "single" else np.maximum)(dm[lo], dm[hi])
        new[lo] = np.inf
        dm[lo, :] = dm[:, lo] = new
        dm = without(dm, hi)  # costly
        sizes[lo] += sizes.pop(hi)
        names.pop(hi)
        chain = [c - (c > hi) for c in chain]
    return to_linkage(merges, n)
