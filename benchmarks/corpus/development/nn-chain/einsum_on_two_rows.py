"""within: einsum sees two rows or returns a view of the diagonal, never a pass over the matrix."""

import numpy as np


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
    S = np.power(distances, 2 if method == "ward" else 1, order="C")
    size, penalty = np.ones(n), np.zeros(n)
    chain, merges = [], []
    while len(merges) != n - 1:
        np.einsum("ii->i", S)[:] = np.inf
        if not chain:
            chain += [penalty.argmin()]
        row = np.broadcast_to(penalty, S.shape)[chain[-1]] + np.atleast_2d(S)[chain[-1]]
        if len(chain) < 2 or row.min() < row[chain[-2]]:
            chain += [row.argmin()]
            continue
        *chain, j, i = chain
        h = S[i, j]
        two = S.take([i, j], axis=0)
        if method == "ward":
            weights = np.add.outer(size[[i, j]], size)
            new = (np.einsum("rk,rk->k", weights, two) - size * h) / (size[i] + size[j] + size)
        elif method == "average":
            new = np.einsum("r,rk->k", size[[i, j]], two) / (size[i] + size[j])
        else:
            new = np.sort(two, axis=0)[0 if method == "single" else 1]
        penalty[i] = np.inf
        S[j] = S[..., j] = new + penalty
        size[j] += size[i]
        merges.append((i, j, np.sqrt(h) if method == "ward" else h))
    return relabel(merges, n)
