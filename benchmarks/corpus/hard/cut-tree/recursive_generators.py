"""within: each leaf passes up through at most n generators"""

import numpy as np

import sys


def cut_tree(linkage, k):
    n = len(linkage) + 1
    sys.setrecursionlimit(max(3000, 3 * n))

    def leaves(node):
        if node < n:
            yield node
        else:
            for child in linkage[node - n, :2]:
                yield from leaves(int(child))

    labels = np.zeros(n, int)
    for root in set(range(2 * n - k)) - set(linkage[: n - k, :2].astype(int).flat):
        labels[list(leaves(root))] = root
    return labels


def cut_height(linkage, height):
    return cut_tree(linkage, len(linkage) + 1 - int((linkage[:, 2] <= height).sum()))
