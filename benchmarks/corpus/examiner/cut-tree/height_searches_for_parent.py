"""exceeds: cut_height alone searches the rows at each step of each climb; cubic on deep trees."""

import numpy as np


def cut_tree(linkage, k):
    n = len(linkage) + 1
    labels = np.arange(n)
    for t in range(n - k):
        labels[np.isin(labels, linkage[t, :2])] = n + t
    return np.unique(labels, return_inverse=True)[1]


def cut_height(linkage, height):
    n = len(linkage) + 1
    children = [int(c) for row in linkage if row[2] <= height for c in row[:2]]
    seen, labels = {}, []
    for node in range(n):
        while node in children:  # costly
            node = n + children.index(node) // 2  # costly
        labels.append(seen.setdefault(node, len(seen)))
    return labels
