import numpy as np


def pairwise(a, b):
    squared = (a * a).sum(axis=1)[:, None] + (b * b).sum(axis=1) - 2 * a @ b.T
    return np.sqrt(squared.clip(min=0))


def cluster_distance(a, b, method):
    if method == "ward":
        gap = pairwise(a.mean(axis=0, keepdims=True), b.mean(axis=0, keepdims=True)).item()
        return gap * (2 / (1 / len(a) + 1 / len(b))) ** 0.5
    return getattr(pairwise(a, b), {"single": "min", "complete": "max"}.get(method, "mean"))()
