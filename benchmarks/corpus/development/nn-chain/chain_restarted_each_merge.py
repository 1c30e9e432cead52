"""exceeds: the chain is dropped after each merge, so long chains are walked again and again."""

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
    n = len(distances)
    D = distances.copy()
    np.fill_diagonal(D, np.inf)
    size = np.ones(n)
    merges = []
    for _ in range(n - 1):
        chain = [np.flatnonzero(size)[0]]  # costly
        while True:  # costly
            row = D[chain[-1]]
            nearest = row.argmin()  # costly
            if len(chain) > 1 and row[chain[-2]] <= row[nearest]:
                break
            chain.append(nearest)
        a, b = sorted(chain[-2:])
        merges.append((a, b, D[a, b]))
        D[a] = D[:, a] = lance_williams(D[a], D[b], D[a, b], size[a], size[b], size, method)
        D[b] = D[:, b] = D[a, a] = np.inf
        size[a] += size[b]
        size[b] = 0
    return relabel(merges, n)
