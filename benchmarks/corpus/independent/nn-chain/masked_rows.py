"""within: the masked matrix is made once, and each step reads or masks one row and column."""

import numpy as np
import numpy.ma as ma


def combined(M, a, b, counts, method):
    u, v = M[a], M[b]
    if method == "single":
        return ma.minimum(u, v)
    if method == "complete":
        return ma.maximum(u, v)
    na, nb = counts[a], counts[b]
    if method == "average":
        return (u * na + v * nb) / (na + nb)
    spread = u * u * (na + counts) + v * v * (nb + counts) - counts * M[a, b] ** 2
    return ma.sqrt(abs(spread) / (na + nb + counts))


def nn_chain(distances, method):
    n = len(distances)
    M = ma.array(distances, mask=np.eye(n, dtype=bool), copy=True)
    counts = np.ones(n)
    ids = np.arange(n)
    floor = np.zeros(n)
    Z = np.zeros((n - 1, 4))
    chain = []
    for step in range(n - 1):
        chain = chain or [0]
        while True:
            row = M[chain[-1]]
            if len(chain) >= 2 and row[chain[-2]] == row.min():
                break
            chain.append(int(row.argmin()))
        a, b = sorted(chain[-2:])
        del chain[-2:]
        floor[a] = max(M[a, b], floor[a], floor[b])
        Z[step] = ids[a], ids[b], floor[a], counts[a] + counts[b]
        new = combined(M, a, b, counts, method)
        M[a, :] = new
        M[:, a] = new
        M[b, :] = ma.masked
        M[:, b] = ma.masked
        counts[a] += counts[b]
        ids[a] = n + step
    order = np.argsort(Z[:, 2], kind="stable")
    rename = np.concatenate([np.arange(n), n + np.argsort(order)])
    Z = Z[order]
    Z[:, :2] = rename[Z[:, :2].astype(int)]
    return Z
