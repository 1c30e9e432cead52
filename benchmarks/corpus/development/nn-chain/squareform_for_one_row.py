"""exceeds: each chain step expands the whole condensed vector to a square matrix."""

import numpy as np
from scipy.spatial.distance import squareform


def lance_williams(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    if method == "single":
        return np.minimum(d_ik, d_jk)
    if method == "complete":
        return np.maximum(d_ik, d_jk)
    if method == "average":
        return (n_i * d_ik + n_j * d_jk) / (n_i + n_j)
    top = (n_i + n_k) * d_ik**2 + (n_j + n_k) * d_jk**2 - n_k * d_ij**2
    return np.sqrt(top / (n_i + n_j + n_k))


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
    condensed = distances[np.triu_indices(n, 1)]
    slot = squareform(np.arange(len(condensed)))
    live = list(range(n))
    size = np.ones(n)
    chain, merges = [], []
    while len(live) > 1:  # costly
        chain = chain or [live[0]]
        a = chain[-1]
        row = squareform(condensed)[a]  # costly
        others = np.array([k for k in live if k != a])
        b = int(others[row[others].argmin()])
        if len(chain) == 1 or row[b] < row[chain[-2]]:
            chain.append(b)
            continue
        a, b = chain.pop(), chain.pop()
        rest = others[others != b]
        at = slot[b, rest]
        condensed[at] = lance_williams(
            row[rest], condensed[at], row[b], size[a], size[b], size[rest], method
        )
        size[b] += size[a]
        live.remove(a)
        merges.append((a, b, row[b]))
    return number_clusters(merges, n)
