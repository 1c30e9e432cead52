import numpy as np


def generic_linkage(distances, method):
    n = len(distances)
    squares = distances**2 + np.diag(np.full(n, np.inf))
    sizes, ids, rows = [1] * n, list(range(n)), []
    for new in range(n, 2 * n - 1):
        a, b = divmod(squares.argmin(), n)  # costly
        between = squares[a, b]
        share = sizes[a] / (sizes[a] + sizes[b]) if method == "centroid" else 0.5
        row = share * squares[a] + (1 - share) * squares[b] - share * (1 - share) * between
        squares[a] = squares[:, a] = row
        squares[b] = squares[:, b] = np.inf
        sizes[a] += sizes[b]
        rows.append((ids[a], ids[b], np.sqrt(between), sizes[a]))
        ids[a] = new
    return np.array(rows)
