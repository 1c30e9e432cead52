"""within: one padded (2n-1)^2 table, then a column argsort per step."""

import numpy as np


def combine(x, y, h, p, q, s, method):
    if method == "single":
        return np.minimum(x, y)
    if method == "complete":
        return np.maximum(x, y)
    if method == "average":
        return (p * x + q * y) / (p + q)
    return np.sqrt(np.maximum(((p + s) * x**2 + (q + s) * y**2 - s * h**2) / (p + q + s), 0))


def nn_chain(distances, method):
    n = len(distances)
    T = np.pad(distances.astype(float), (0, n - 1), constant_values=np.inf)
    T[np.diag_indices_from(T)] = np.inf
    size = np.r_[np.ones(n), np.zeros(n - 1)]
    level = np.zeros(2 * n - 1)
    current, chain, kids = set(range(n)), [], []
    for new in range(n, 2 * n - 1):
        chain = chain or [max(current)]
        while True:
            column = T[:, chain[-1]]
            best = np.argsort(column, kind="mergesort")[0]
            if len(chain) > 1 and column[chain[-2]] == column[best]:
                break
            chain.append(int(best))
        a, b = chain.pop(), chain.pop()
        current = current - {a, b}
        k = np.array(sorted(current), dtype=int)
        T[k, new] = T[new, k] = combine(
            T[k, a], T[k, b], T[a, b], size[a], size[b], size[k], method
        )
        level[new] = max(T[a, b], level[a], level[b])
        size[new] = size[a] + size[b]
        T[[a, b], :] = np.inf
        current.add(new)
        kids.append((a, b))
    order = np.argsort(level[n:], kind="stable")
    rename = np.r_[np.arange(n), n + np.argsort(order)]
    return np.column_stack([rename[np.array(kids)], level[n:], size[n:]])[order]
