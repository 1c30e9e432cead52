import numpy as np


def silhouette_score(points, labels):
    # Once the points are sorted by label, each cluster is one run of columns.
    order = np.argsort(labels)
    _, starts, own, sizes = np.unique(
        labels[order], return_index=True, return_inverse=True, return_counts=True
    )
    a, b = np.empty(len(points)), np.empty(len(points))
    for block, distances in distance_blocks(points[order]):
        totals = np.add.reduceat(distances, starts, axis=1)
        home = np.arange(len(totals)), own[block]
        a[block] = totals[home] / np.maximum(sizes[own[block]] - 1, 1)
        totals[home] = np.inf
        b[block] = (totals / sizes).min(axis=1)
    larger = np.maximum(a, b)
    scored = (sizes[own] > 1) & (larger > 0)
    return float(((b - a)[scored] / larger[scored]).sum() / len(points))


def distance_blocks(points):
    """The distance matrix, a few rows at a time, so that it is never held whole."""
    centred = points - points.mean(axis=0)
    norms, ones = (centred**2).sum(axis=1), np.ones(len(points))
    # One matrix product gives |p - q|² = -2 p·q + |p|² + |q|².
    left = np.column_stack([-2 * centred, norms, ones])
    right = np.vstack([centred.T, ones, norms])
    for start in range(0, len(points), 64):
        block = slice(start, start + 64)
        squared = left[block] @ right
        # That sum cancels badly for points that nearly coincide, so those are measured directly.
        close = np.flatnonzero(squared < 1e-7 * norms[block, None])
        i, j = np.divmod(close, len(points))
        squared[i, j] = ((points[start + i] - points[j]) ** 2).sum(axis=1)
        yield block, np.sqrt(squared, out=squared)
