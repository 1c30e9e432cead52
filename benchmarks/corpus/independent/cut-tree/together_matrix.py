"""exceeds: every merge builds an n by n outer product to record which points are together."""

import numpy as np


def cut_tree(linkage, k):
    n = len(linkage) + 1
    together = np.eye(n, dtype=bool)
    delegate = list(range(n))
    for a, b in linkage[: n - k, :2].astype(int):  # costly
        inside = together[delegate[a]] | together[delegate[b]]
        together |= np.outer(inside, inside)  # costly
        delegate.append(delegate[a])
    return np.unique(together.argmax(axis=1), return_inverse=True)[1]


def cut_height(linkage, height):
    return cut_tree(linkage, 1 + np.count_nonzero(linkage[:, 2] > height))  # costly
