import numpy as np


def kmeans(points, centroids, max_iter):
    # Measuring from the points' mean keeps `assign` accurate far from the origin. Each point
    # becomes a column, with a 1 below it, which lets both steps work on whole rows.
    origin = points.mean(axis=0)
    columns = np.ones((points.shape[1] + 1, len(points)))
    np.subtract(points.T, origin[:, None], out=columns[:-1])
    labels = assign(columns, centroids - origin)
    for _ in range(max_iter):
        totals = np.column_stack([np.bincount(labels, row, len(centroids)) for row in columns])
        sums, sizes = totals[:, :-1], totals[:, -1:]
        centroids = np.where(sizes > 0, origin + sums / np.maximum(sizes, 1), centroids)
        previous, labels = labels, assign(columns, centroids - origin)
        if np.array_equal(labels, previous):
            break
    return centroids, labels


def assign(columns, centroids):
    # The nearest centroid c to a point p has the largest p·c - |c|²/2.
    weights = np.vstack([centroids.T, -(centroids**2).sum(axis=1) / 2])
    labels = np.empty(columns.shape[1], dtype=np.intp)
    # Blocks that fit the processor's cache are much faster than one large product.
    for start in range(0, len(labels), 1024):
        block = slice(start, start + 1024)
        labels[block] = (columns[:, block].T @ weights).argmax(axis=1)
    return labels
