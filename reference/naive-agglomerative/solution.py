import numpy as np


def naive_linkage(distances, method):
    n = len(distances)
    clusters, rows = {point: [point] for point in range(n)}, []
    for new in range(n, 2 * n - 1):
        ids = list(clusters)
        between = cluster_distances(distances, list(clusters.values()), method)
        np.fill_diagonal(between, np.inf)
        i, j = sorted(np.unravel_index(between.argmin(), between.shape))
        clusters[new] = clusters.pop(ids[i]) + clusters.pop(ids[j])
        rows.append((ids[i], ids[j], between[i, j], len(clusters[new])))
    return np.array(rows)


def cluster_distances(distances, clusters, method):
    """The distance between every two clusters, from one pass over the matrix."""
    # With each cluster's points side by side, a pair of clusters is one block of the matrix.
    order = np.concatenate(clusters)
    grouped = distances[np.ix_(order, order)]
    sizes = np.array([len(cluster) for cluster in clusters])
    starts, pairs = np.cumsum(sizes) - sizes, np.outer(sizes, sizes)

    def per_block(combine, matrix):
        return combine.reduceat(combine.reduceat(matrix, starts, axis=1), starts, axis=0)

    if method == "single":
        return per_block(np.minimum, grouped)
    if method == "complete":
        return per_block(np.maximum, grouped)
    if method == "average":
        return per_block(np.add, grouped) / pairs
    mean_squares = per_block(np.add, grouped**2) / pairs
    spreads = np.diag(mean_squares) / 2
    # Rounding can leave a true zero slightly negative.
    squared_gaps = np.maximum(mean_squares - np.add.outer(spreads, spreads), 0)
    return np.sqrt(2 * pairs / np.add.outer(sizes, sizes) * squared_gaps)
