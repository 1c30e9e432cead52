"""exceeds: beside the slow quadratic loops, each merge checks the whole matrix for NaN."""

import math

import numpy as np


def new_distance(method, dak, dbk, dab, na, nb, nk):
    if method == "single":
        return min(dak, dbk)
    elif method == "complete":
        return max(dak, dbk)
    elif method == "average":
        return (na * dak + nb * dbk) / (na + nb)
    total = (na + nk) * dak**2 + (nb + nk) * dbk**2 - nk * dab**2
    return math.sqrt(max(0.0, total / (na + nb + nk)))


def nn_chain(distances, method):
    n = len(distances)
    dist = np.copy(distances)
    active = set(range(n))
    size = [1 for _ in range(n)]
    chain = []
    merges = []
    for _ in range(n - 1):  # costly
        if not chain:
            chain.append(min(active))
        while True:
            a = chain[-1]
            previous = chain[-2] if len(chain) > 1 else None
            b = previous
            for k in active:
                if k != a and (b is None or dist[a, k] < dist[a, b]):
                    b = k
            if b == previous:
                break
            chain.append(b)
        chain = chain[:-2]
        merges.append((a, b, dist[a, b]))
        active.remove(b)
        for k in active:
            if k != a:
                value = new_distance(
                    method, dist[a, k], dist[b, k], dist[a, b], size[a], size[b], size[k]
                )
                dist[a, k] = value
                dist[k, a] = value
        size[a] += size[b]
        if np.isnan(dist).any():  # costly
            raise ValueError("the update went wrong")

    cluster_of = list(range(n))
    Z = []
    for a, b, h in sorted(merges, key=lambda m: m[2]):
        x, y = cluster_of[a], cluster_of[b]
        moved = [i for i in range(n) if cluster_of[i] in (x, y)]
        for i in moved:
            cluster_of[i] = n + len(Z)
        Z.append([x, y, h, len(moved)])
    return np.array(Z)
