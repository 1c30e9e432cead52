import numpy as np


def mst_linkage(distances):
    """Prim's algorithm: the tree grows by the shortest edge that leaves it."""
    n = len(distances)
    outside = np.ones(n, dtype=bool)
    # For each point outside the tree, its shortest edge into the tree: how long, and to where.
    length, source = np.full(n, np.inf), np.zeros(n, dtype=int)
    newest, edges = 0, []
    for _ in range(n - 1):
        outside[newest], length[newest] = False, np.inf
        shorter = np.flatnonzero(outside & (distances[newest] < length))
        length[shorter], source[shorter] = distances[newest, shorter], newest
        newest = int(length.argmin())
        edges.append((int(source[newest]), newest, length[newest]))
    return to_linkage(edges)


def to_linkage(merges):
    """Turn (point, point, height) merges, in any order, into a linkage."""
    n = len(merges) + 1
    parent, size, rows = list(range(2 * n - 1)), [1] * n, []

    def cluster_of(point):
        while parent[point] != point:
            parent[point] = parent[parent[point]]
            point = parent[point]
        return point

    # The sort is stable, so tied merges stay in the order in which they were made. It looks at
    # only 12 digits, so that a rounding error in an update cannot break a tie.
    for i, j, height in sorted(merges, key=lambda merge: float(f"{merge[2]:.12g}")):
        a, b = sorted((cluster_of(i), cluster_of(j)))
        parent[a] = parent[b] = len(size)
        size.append(size[a] + size[b])
        rows.append((a, b, height, size[-1]))
    return np.array(rows, dtype=float)
