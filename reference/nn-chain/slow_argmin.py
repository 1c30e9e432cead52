import numpy as np


def nn_chain(distances, method):
    n = len(distances)
    d = distances + np.diag(np.full(n, np.inf))
    sizes, ids, rows = np.ones(n), list(range(n)), []
    for step in range(n - 1):
        a, b = divmod(d.argmin(), n)  # costly
        n_a, n_b, height = sizes[a], sizes[b], d[a, b]
        if method == "single":
            row = np.minimum(d[a], d[b])
        elif method == "complete":
            row = np.maximum(d[a], d[b])
        elif method == "average":
            row = (n_a * d[a] + n_b * d[b]) / (n_a + n_b)
        else:
            weighted = (n_a + sizes) * d[a] ** 2 + (n_b + sizes) * d[b] ** 2 - sizes * height**2
            row = np.sqrt(weighted / (n_a + n_b + sizes))
        d[a] = d[:, a] = row
        d[a, a] = d[b] = d[:, b] = np.inf
        sizes[a] += n_b
        rows.append((ids[a], ids[b], height, sizes[a]))
        ids[a] = n + step
    return np.array(rows)
