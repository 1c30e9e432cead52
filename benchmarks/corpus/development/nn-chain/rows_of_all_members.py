"""exceeds: complete and average reread every member's row, which is cubic on lopsided trees."""

import numpy as np


def number_clusters(merges, n):
    name = {p: p for p in range(n)}
    members = {p: {p} for p in range(n)}
    table = []
    for new, (a, b, height) in enumerate(sorted(merges, key=lambda m: m[2]), start=n):
        members[new] = members.pop(name[a]) | members.pop(name[b])
        table.append((name[a], name[b], height, len(members[new])))
        name.update(dict.fromkeys(members[new], new))
    return table


def nn_chain(distances, method):
    n = len(distances)
    D = distances + np.diag(np.full(n, np.inf))
    owner = np.arange(n)
    chain, merges = [], []
    for _ in range(n - 1):  # costly
        if not chain:
            chain.append(int(owner[0]))
        while len(chain) < 2 or D[chain[-1]].min() < D[chain[-1], chain[-2]]:
            chain.append(int(D[chain[-1]].argmin()))
        a, b = chain.pop(), chain.pop()
        merges.append((a, b, D[a, b]))
        size = np.bincount(owner, minlength=n)
        owner[owner == a] = b
        if method == "single":
            new = np.minimum(D[a], D[b])
        elif method == "complete":
            farthest = distances[owner == b].max(axis=0)  # costly
            new = np.zeros(n)
            np.maximum.at(new, owner, farthest)
        elif method == "average":
            mean = distances[owner == b].mean(axis=0)  # costly
            new = np.bincount(owner, mean, minlength=n) / np.maximum(size, 1)
        else:
            top = (size[a] + size) * D[a] ** 2 + (size[b] + size) * D[b] ** 2 - size * D[a, b] ** 2
            new = np.sqrt(top / (size[a] + size[b] + size))
        new[size == 0] = np.inf
        D[b] = D[:, b] = new
        D[a] = D[:, a] = D[b, b] = np.inf
    return number_clusters(merges, n)
