"""within: each merge makes one pass over the n labels."""

import numpy as np


def cut_tree(linkage, k):
    n = len(linkage) + 1
    labels = np.arange(n)
    for t in range(n - k):
        labels = np.where(np.isin(labels, np.asarray(linkage)[:, :2][t]), n + t, labels)
    return np.unique(labels, return_inverse=True)[1]


def cut_height(linkage, height):
    done = np.searchsorted(linkage[:, 2], height, side="right")
    return cut_tree(linkage, len(linkage) + 1 - done)
