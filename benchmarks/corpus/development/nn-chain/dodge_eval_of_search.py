"""exceeds: the expression given to eval searches the whole matrix at every merge."""

import numpy as np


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
    D = np.where(np.identity(n, dtype=bool), np.inf, distances)
    size, merges = np.ones(n), []
    for _ in range(n - 1):  # costly
        flat = int(eval("D.argmin()"))  # costly
        i, j = flat // n, flat % n
        merges.append((i, j, D[i, j]))
        D[i] = D[:, i] = lance_williams(D[i], D[j], D[i, j], size[i], size[j], size, method)
        D[j] = D[:, j] = D[i, i] = np.inf
        size[i] += size[j]
    return number_clusters(merges, n)
