"""within: the whole-matrix search runs only for 40 points or fewer; larger inputs use the chain."""

import numpy as np

SMALL = 40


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


def closest_by_search(D):
    return min((D[i, j], i, j) for i in range(len(D)) for j in range(i))[1:]


def closest_by_chain(D, chain, size):
    if not chain:
        chain.append(int(np.flatnonzero(size)[0]))
    while True:
        nearest = int(np.argmin(D[chain[-1]]))
        if len(chain) > 1 and D[chain[-1], chain[-2]] == D[chain[-1], nearest]:
            return chain.pop(), chain.pop()
        chain.append(nearest)


def nn_chain(distances, method):
    D = distances.astype(float)
    n = len(D)
    np.fill_diagonal(D, np.inf)
    size = np.ones(n)
    chain, merges = [], []
    for _ in range(n - 1):
        i, j = closest_by_search(D) if n <= SMALL else closest_by_chain(D, chain, size)
        merges.append((i, j, D[i, j]))
        D[j] = D[:, j] = lance_williams(D[i], D[j], D[i, j], size[i], size[j], size, method)
        D[i] = D[:, i] = D[j, j] = np.inf
        size[j], size[i] = size[i] + size[j], 0
    return relabel(merges, n)
