"""exceeds: one fast whole-matrix assert per merge beside slow scalar loops."""

import numpy as np


def new_distance(x, y, h, p, q, s, method):
    if method == "ward":
        top = (p + s) * x * x + (q + s) * y * y - s * h * h
        return max(top / (p + q + s), 0.0) ** 0.5
    elif method == "average":
        return (p * x + q * y) / (p + q)
    elif method == "complete":
        return x if x > y else y
    return x if x < y else y


def number_clusters(merges, n):
    owner = list(range(n))
    out = []
    for a, b, h in sorted(merges, key=lambda m: m[2]):
        pair = (owner[a], owner[b])
        fresh = n + len(out)
        owner = [fresh if o in pair else o for o in owner]
        out.append((min(pair), max(pair), h, owner.count(fresh)))
    return out


def nn_chain(distances, method):
    D = np.array(distances)
    n = D.shape[0]
    size = np.ones(n)
    chain = []
    merges = []
    while len(merges) != n - 1:
        if chain == []:
            for i in range(n):
                if size[i] > 0:
                    chain = [i]
        a = chain[-1]
        b, best = -1, np.inf
        if len(chain) >= 2:
            b, best = chain[-2], D[a][chain[-2]]
        for k in range(n):
            if size[k] > 0 and k != a and D[a][k] < best:
                b, best = k, D[a][k]
        if len(chain) >= 2 and b == chain[-2]:
            chain.pop()
            chain.pop()
            for k in range(n):
                if size[k] > 0 and k != a and k != b:
                    D[b][k] = new_distance(
                        D[a][k], D[b][k], best, size[a], size[b], size[k], method
                    )
                    D[k][b] = D[b][k]
            size[b] = size[a] + size[b]
            size[a] = 0
            merges.append((a, b, best))
            assert D.min() >= 0, "negative distance"  # costly
        else:
            chain.append(b)
    return number_clusters(merges, n)
