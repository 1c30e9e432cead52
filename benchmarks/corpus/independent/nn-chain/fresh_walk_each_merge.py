"""exceeds: the walk starts over after each merge, so long neighbour chains cost n^3 in all."""

import numpy as np


def mutual_pair(D, start):
    a, b = start, D[start].argmin()
    while True:  # costly
        c = D[b].argmin()  # costly
        if D[b, c] >= D[b, a]:
            return min(a, b), max(a, b)
        a, b = b, c


def nn_chain(distances, method):
    n = len(distances)
    D = np.square(distances) if method == "ward" else np.array(distances)
    D.flat[:: n + 1] = np.inf
    m = np.ones(n)
    ends, heights = np.zeros((n - 1, 2), dtype=int), np.zeros(n - 1)
    for t in range(n - 1):  # costly
        a, b = mutual_pair(D, 0)  # costly
        ends[t], heights[t] = (a, b), D[a, b]
        if method == "ward":
            D[a] = ((m[a] + m) * D[a] + (m[b] + m) * D[b] - m * D[a, b]) / (m[a] + m[b] + m)
        elif method == "average":
            D[a] = (m[a] * D[a] + m[b] * D[b]) / (m[a] + m[b])
        elif method == "complete":
            np.maximum(D[a], D[b], out=D[a])
        else:
            np.minimum(D[a], D[b], out=D[a])
        D[:, a] = D[a]
        D[a, a] = D[b, :] = D[:, b] = np.inf
        m[a] += m[b]
    if method == "ward":
        heights = np.sqrt(heights)
    label, Z = np.arange(n), np.zeros((n - 1, 4))
    for row, t in enumerate(heights.argsort(kind="stable")):
        Z[row, :2] = label[ends[t]]
        hit = np.isin(label, label[ends[t]])
        label[hit] = n + row
        Z[row, 2:] = heights[t], hit.sum()
    return Z
