"""within: row-wise masked argmin, and at most about ten whole-matrix progress reports."""

import math

import numpy as np


def combine(x, y, h, p, q, s, method):
    if method == "single":
        return np.minimum(x, y)
    if method == "complete":
        return np.maximum(x, y)
    if method == "average":
        return (p * x + q * y) / (p + q)
    return np.sqrt(np.maximum(((p + s) * x**2 + (q + s) * y**2 - s * h**2) / (p + q + s), 0))


def relabel(merges, n):
    label = np.arange(n)
    Z = np.zeros((n - 1, 4))
    for row, m in enumerate(np.argsort([m[2] for m in merges], kind="stable")):
        a, b, h = merges[m]
        inside = (label == label[a]) | (label == label[b])
        Z[row] = label[a], label[b], h, inside.sum()
        label[inside] = n + row
    return Z


def nn_chain(distances, method):
    n = len(distances)
    M = np.ma.masked_array(distances.copy(), mask=np.eye(n, dtype=bool))
    size = np.ones(n)
    every = math.ceil(n / 10)
    chain, merges = [], []
    for t in range(n - 1):
        if t % every == 0:
            print(f"{100 * t // n}% done, mean distance {M.mean():.3g}, widest {M.max():.3g}")
        chain = chain or [int(np.flatnonzero(size)[0])]
        while True:
            a = chain[-1]
            b = int(M[a].argmin())
            if len(chain) > 1 and M[a, chain[-2]] <= M[a, b]:
                b = chain[-2]
                break
            chain.append(b)
        del chain[-2:]
        raw = np.ma.getdata(M)
        merges.append((a, b, raw[a, b]))
        k = size > 0
        raw[a, k] = raw[k, a] = combine(
            raw[a, k], raw[b, k], raw[a, b], size[a], size[b], size[k], method
        )
        M[b, :] = np.ma.masked
        M[:, b] = np.ma.masked
        size[a] += size[b]
        size[b] = 0
    return relabel(merges, n)
