import numpy as np


def mst_linkage(distances):
    """Müllner's version, which joins each point to the one added before it."""
    newest = len(distances) - 1
    outside, length, merges = np.arange(newest)[::-1], np.full(newest, np.inf), []
    while outside.size:
        length = np.minimum(length, distances[newest, outside])
        best = length.argmin()
        merges.append((newest, outside[best], length[best]))
        newest, outside, length = outside[best], np.delete(outside, best), np.delete(length, best)
    return to_linkage(merges)  # noqa: F821 (the notebook gives it)
