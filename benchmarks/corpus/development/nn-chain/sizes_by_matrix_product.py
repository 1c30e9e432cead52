"""exceeds: cluster sizes come from an n by n matrix-vector product at every merge."""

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
    D = np.where(np.eye(n) == 1, np.inf, distances)
    membership, ones = np.eye(n), np.ones(n)
    chain, merges = [], []
    for _ in range(n - 1):  # costly
        size = membership @ ones  # costly
        if not chain:
            chain.append(int(np.argmax(size)))
        while True:
            nearest = int(np.argmin(D[chain[-1]]))
            if len(chain) > 1 and D[chain[-1], chain[-2]] <= D[chain[-1], nearest]:
                break
            chain.append(nearest)
        i, j = chain.pop(), chain.pop()
        merges.append((i, j, D[i, j]))
        D[j] = D[:, j] = lance_williams(D[i], D[j], D[i, j], size[i], size[j], size, method)
        D[i] = D[:, i] = D[j, j] = np.inf
        membership[j] += membership[i]
        membership[i] = 0
    return to_linkage(merges, n)
