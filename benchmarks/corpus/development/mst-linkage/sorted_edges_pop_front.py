"""exceeds: each of at least n - 1 calls of pop(0) shifts a list of about n^2 / 2 edges."""

import numpy as np


def mst_linkage(distances):
    n = len(distances)
    left, right = np.triu_indices(n, 1)
    queue = np.argsort(distances[left, right]).tolist()
    label = np.arange(n)
    rows = []
    while len(rows) < n - 1:  # costly
        edge = queue.pop(0)  # costly
        i, j = left[edge], right[edge]
        if label[i] != label[j]:
            joined = np.isin(label, (label[i], label[j]))
            rows.append((label[i], label[j], distances[i, j], joined.sum()))
            label[joined] = n + len(rows) - 1
    return np.array(rows)
