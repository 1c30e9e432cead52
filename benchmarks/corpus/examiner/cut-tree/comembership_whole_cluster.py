"""exceeds: rewrites the merged cluster's whole block; cubic on lopsided trees only."""

import numpy as np


def flatten(rows, n):
    same = np.identity(n, dtype=bool)
    leaves = {i: np.array([i]) for i in range(n)}
    for t, row in enumerate(rows):
        both = leaves[n + t] = np.r_[leaves.pop(int(row[0])), leaves.pop(int(row[1]))]
        same[both[:, None], both] = True  # costly
    return np.unique(same.argmax(axis=0), return_inverse=True)[1]


def cut_tree(linkage, k):
    n = linkage.shape[0] + 1
    return flatten(linkage[: n - k], n)


def cut_height(linkage, height):
    return flatten(linkage[linkage[:, 2] <= height], linkage.shape[0] + 1)
