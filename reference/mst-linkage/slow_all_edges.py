import numpy as np


def mst_linkage(distances):
    n = len(distances)
    inside, edges = np.arange(n) == 0, []
    for _ in range(n - 1):
        leaving = np.where(np.outer(inside, ~inside), distances, np.inf)  # costly
        a, b = divmod(int(leaving.argmin()), n)  # costly
        edges.append((a, b, distances[a, b]))
        inside[b] = True
    return to_linkage(edges)  # noqa: F821 (the notebook gives it)
