"""exceeds: a merge rereads one row per member of the new cluster, n^3 on lopsided trees."""

import numpy as np


def nn_chain(distances, method):
    n = len(distances)
    base = distances**2 if method == "ward" else distances
    op = {"single": np.minimum, "complete": np.maximum}.get(method, np.add)
    start = np.inf if method == "single" else 0.0
    between = distances.copy()
    np.fill_diagonal(between, np.inf)
    home = np.arange(n)
    scatter = np.zeros(n)
    chain, merges = [], []
    while len(merges) < n - 1:  # costly
        if not chain:
            chain.append(home[0])
        row = between[chain[-1]].copy()
        row[chain[:-2]] = np.inf
        if len(chain) == 1 or row.min() < row[chain[-2]]:
            chain.append(row.argmin())
            continue
        a, b = chain.pop(), chain.pop()
        merges.append((between[a, b], a, b))
        home[home == b] = a
        per_point = op.reduce(base[home == a], axis=0)  # costly
        new = np.full(n, start)
        op.at(new, home, per_point)
        counts = np.bincount(home, minlength=n)
        sizes = np.maximum(counts, 1)
        if op is np.add:
            new /= sizes * sizes[a]
        if method == "ward":
            scatter[a] = new[a] / 2
            gap = np.clip(new - scatter - scatter[a], 0, None)
            new = np.sqrt(2 * sizes * sizes[a] / (sizes + sizes[a]) * gap)
        new[counts == 0] = new[a] = np.inf
        between[a] = between[:, a] = new
        between[:, b] = np.inf

    merges.sort(key=lambda m: m[0])
    home = np.arange(n)
    Z = []
    for node, (h, a, b) in enumerate(merges, start=n):
        left, right = home[a], home[b]
        home[(home == left) | (home == right)] = node
        Z.append([left, right, h, np.sum(home == node)])
    return np.asarray(Z)
