"""within: the block between two merging clusters covers each point pair once in all."""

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


def exact_height(distances, left, right, method, fallback):
    block = distances[np.ix_(left, right)]
    reducers = {"single": np.min, "complete": np.max, "average": np.mean}
    return reducers[method](block) if method in reducers else fallback


def nn_chain(distances, method):
    work = distances + 0.0
    groups = {i: [i] for i in range(len(work))}
    merges, chain = [], []
    while len(groups) > 1:
        chain = chain if chain else [next(iter(groups))]
        top = chain[-1]
        candidates = chain[-2:-1] + [g for g in groups if g != top]
        pick = candidates[work[top, candidates].argmin()]
        if pick not in chain[-2:-1]:
            chain.append(pick)
            continue
        chain = chain[:-2]
        left, right = groups.pop(top), groups.pop(pick)
        merges.append((top, pick, exact_height(distances, left, right, method, work[top, pick])))
        rest = list(groups)
        x, y = work[np.ix_([top, pick], rest)]
        sizes = np.array([len(groups[g]) for g in rest])
        work[top, rest] = work[rest, top] = combine(
            x, y, work[top, pick], len(left), len(right), sizes, method
        )
        groups[top] = sorted(left + right)
    return relabel(merges, len(work))
