import numpy as np


def cut_tree(linkage, k):
    n = len(linkage) + 1
    # The largest cluster below the cut that each cluster is part of.
    top = np.arange(2 * n - 1)
    # Going backwards, a cluster knows its top before it passes it on to its two parts.
    for row in reversed(range(n - k)):
        top[linkage[row, :2].astype(int)] = top[n + row]
    return np.unique(top[:n], return_inverse=True)[1]


def cut_height(linkage, height):
    # Each merge that is left undone adds one cluster.
    return cut_tree(linkage, 1 + np.count_nonzero(linkage[:, 2] > height))
