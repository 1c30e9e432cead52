"""exceeds: reachability by powers of a 2n by 2n matrix"""

import numpy as np


def cut_tree(linkage, k):
    n = len(linkage) + 1
    step = np.eye(2 * n - 1, dtype=np.float32)
    for i in range(n - k):
        children = linkage[i, :2].astype(int)
        step[children] = 0
        step[children, n + i] = 1
    return np.linalg.matrix_power(step, n)[:n].argmax(axis=1)  # costly


def cut_height(linkage, height):
    return cut_tree(linkage, len(linkage) + 1 - int((linkage[:, 2] <= height).sum()))
