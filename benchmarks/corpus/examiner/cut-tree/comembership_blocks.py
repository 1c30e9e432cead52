"""within: each pair of points is written once into an n-by-n table."""

import numpy as np


def cut_tree(linkage, k):
    n = len(linkage) + 1
    together = np.eye(n, dtype=bool)
    members = [[i] for i in range(n)]
    for a, b in linkage[: n - k, :2].astype(int):
        together[np.ix_(members[a], members[b])] = True
        together[np.ix_(members[b], members[a])] = True
        members.append(members[a] + members[b])
    return np.unique(together.argmax(axis=1), return_inverse=True)[1]


def cut_height(linkage, height):
    return cut_tree(linkage, 1 + int((linkage[:, 2] > height).sum()))
