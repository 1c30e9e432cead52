"""within: the masked matrix is only ever read, written or masked one row or column at a time."""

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


def to_linkage(merges, n):
    parent = list(range(2 * n - 1))
    count = [1] * n

    def find(x):
        while parent[x] != x:
            parent[x] = parent[parent[x]]
            x = parent[x]
        return x

    rows = []
    for a, b, height in sorted(merges, key=lambda m: m[2]):
        a, b = find(a), find(b)
        parent[a] = parent[b] = len(count)
        count.append(count[a] + count[b])
        rows.append([a, b, height, count[-1]])
    return rows


def nn_chain(distances, method):
    n = len(distances)
    M = np.ma.array(distances, mask=np.eye(n, dtype=bool), copy=True)
    size = np.ones(n)
    remaining = set(range(n))
    chain, merges = [], []
    while len(remaining) > 1:
        if not chain:
            chain.append(min(remaining))
        a = chain[-1]
        b = int(M[a].argmin())
        if len(chain) > 1 and M[a, chain[-2]] <= M[a, b]:
            a, b = chain.pop(), chain.pop()
            h = float(M[a, b])
            M[a, :] = np.ma.masked
            M[:, a] = np.ma.masked
            keep = ~np.ma.getmaskarray(M)[b]
            raw = np.ma.getdata(M)
            new = lance_williams(
                raw[a, keep], raw[b, keep], h, size[a], size[b], size[keep], method
            )
            raw[b, keep] = new
            raw[keep, b] = new
            size[b] += size[a]
            remaining.discard(a)
            merges.append((a, b, h))
        else:
            chain.append(b)
    return to_linkage(merges, n)
