"""within: the whole matrix is checked about eight times in all, however large n is."""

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


def audit(D):
    assert not np.isnan(D).any()
    assert np.array_equal(D, D.T)


def nn_chain(distances, method):
    n = len(distances)
    D = np.array(distances)
    np.fill_diagonal(D, np.inf)
    size, ids = np.ones(n), np.arange(n)
    chain = np.array([], dtype=int)
    merges = np.empty((0, 3))
    every = n // 8 + 1
    for step in range(n - 1):
        if step % every == 0:
            audit(D)
        if chain.size == 0:
            chain = np.append(chain, ids[0])
        while chain.size < 2 or D[chain[-1], chain[-2]] > D[chain[-1], ids].min():
            chain = np.append(chain, ids[D[chain[-1], ids].argmin()])
        a, b = chain[-2:]
        chain = np.delete(chain, [-2, -1])
        merges = np.vstack([merges, [a, b, D[a, b]]])
        ids = np.delete(ids, np.searchsorted(ids, a))
        new = lance_williams(D[a, ids], D[b, ids], D[a, b], size[a], size[b], size[ids], method)
        D[b, ids] = D[ids, b] = new
        D[b, b] = np.inf
        size[b] += size[a]
    return relabel(merges, n)
