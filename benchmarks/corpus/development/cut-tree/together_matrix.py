"""exceeds: each merge ORs an n by n outer product into a same-cluster matrix."""

import numpy as np


def cut_tree(linkage, k):
    n = len(linkage) + 1
    together = np.eye(n, dtype=bool)
    leaf = list(range(n))
    for a, b in linkage[: n - k, :2].astype(int):  # costly
        joined = together[leaf[a]] | together[leaf[b]]
        together |= np.outer(joined, joined)  # costly
        leaf.append(leaf[a])
    return together.argmax(axis=1)


def cut_height(linkage, height):
    return cut_tree(linkage, 1 + int(np.sum(linkage[:, 2] > height)))
