"""exceeds: dropping a row and a column from a DataFrame copies what remains."""

import numpy as np
import pandas as pd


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
    frame = pd.DataFrame(distances + np.diag(np.full(n, np.inf)))
    size = np.ones(n)
    chain, merges = [], []
    while len(frame) > 1:
        if not chain:
            chain.append(frame.index[0])
        row = frame.loc[chain[-1]]
        if len(chain) > 1 and row[chain[-2]] == row.min():
            a, b = chain.pop(), chain.pop()
            h = row[b]
            x, y = row.drop(a), frame.loc[b].drop(a)
            new = combine(x.to_numpy(), y.to_numpy(), h, size[a], size[b], size[x.index], method)
            frame = frame.drop(index=a, columns=a)  # costly
            at = frame.index.get_loc(b)
            new[at] = np.inf
            frame.iloc[at, :] = new
            frame.iloc[:, at] = new
            size[b] += size[a]
            merges.append((a, b, h))
        else:
            chain.append(row.idxmin())
    return relabel(merges, n)
