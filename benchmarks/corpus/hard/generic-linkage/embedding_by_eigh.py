"""exceeds: one eigendecomposition of an n by n matrix"""

import numpy as np


def merge_rows(D, size, a, b, method):
    p, q = (0.5, 0.5) if method == "median" else size[[a, b]] / (size[a] + size[b])
    row = np.sqrt(np.maximum(p * D[a] ** 2 + q * D[b] ** 2 - p * q * D[a, b] ** 2, 0))
    row[[a, b]] = np.inf
    D[a] = D[:, a] = row
    D[b] = D[:, b] = np.inf
    size[a] += size[b]


def generic_linkage(distances, method):
    n = len(distances)
    squared = distances**2
    gram = -(squared - squared.mean(0) - squared.mean(1)[:, None] + squared.mean()) / 2
    values, _ = np.linalg.eigh(gram)  # costly
    if values[0] < -1e-6 * values[-1]:
        print("these distances are not Euclidean")
    D = np.array(distances)
    np.fill_diagonal(D, np.inf)
    size, ids, rows, low = np.ones(n), list(range(n)), [], D.min(axis=1)
    while len(rows) < n - 1:
        a = int(low.argmin())
        b = int(D[a].argmin())
        if D[a, b] > low[a]:
            low[a] = D[a, b]
            continue
        rows.append([ids[a], ids[b], D[a, b], size[a] + size[b]])
        merge_rows(D, size, a, b, method)
        ids[a] = n + len(rows) - 1
        low = np.minimum(low, D[a])
        low[a], low[b] = D[a].min(), np.inf
    return rows
