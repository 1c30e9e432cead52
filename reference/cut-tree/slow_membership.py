import numpy as np


def cut_tree(linkage, k):
    n = len(linkage) + 1
    holds = np.eye(n, dtype=bool)
    for a, b in linkage[: n - k, :2].astype(int):
        holds = np.vstack([holds, holds[a] | holds[b]])  # costly
        holds[a] = holds[b] = False
    return holds.argmax(axis=0)


def cut_height(linkage, height):
    return cut_tree(linkage, 1 + int((linkage[:, 2] > height).sum()))
