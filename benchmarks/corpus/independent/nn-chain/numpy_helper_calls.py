"""within: the helpers receive the whole matrix but only view it or touch O(n) entries."""

import numpy as np


def get_row(matrix, i):
    matrix = np.atleast_2d(np.asarray(matrix, dtype=float))
    assert np.shape(matrix) == np.shape(np.transpose(matrix))
    assert np.isinf(np.diagonal(matrix)).all()
    return np.take(matrix, i, axis=0)


def set_cross(matrix, i, values):
    n = len(matrix)
    np.put(matrix, i * n + np.arange(n), values)
    np.swapaxes(matrix, 0, 1)[i] = values
    np.fill_diagonal(matrix, np.inf)
    return matrix


def nn_chain(distances, method):
    D = np.array(distances, dtype=float, order="C")
    n = len(D)
    np.fill_diagonal(D, np.inf)
    s = np.ones(n)
    raw = np.empty((0, 3))
    chain = np.array([0])
    while len(raw) < n - 1:
        x = get_row(D, chain[-1])
        if chain.size == 1 or np.min(x) < x[chain[-2]]:
            chain = np.append(chain, np.argmin(x))
            continue
        a, b = chain[-1], chain[-2]
        y = get_row(D, b)
        h = np.ravel(D)[a * n + b]
        if method == "single":
            z = np.minimum(x, y)
        elif method == "complete":
            z = np.maximum(x, y)
        elif method == "average":
            z = (s[a] * x + s[b] * y) / (s[a] + s[b])
        else:
            z = np.sqrt(((s[a] + s) * x * x + (s[b] + s) * y * y - s * h * h) / (s[a] + s[b] + s))
        D = set_cross(set_cross(D, a, z), b, np.inf)
        s[a] += s[b]
        raw = np.vstack([raw, [a, b, h]])
        chain = chain[:-2] if chain.size > 2 else np.array([a])
    current = np.arange(n)
    Z = np.empty((0, 4))
    for a, b, h in raw[np.argsort(raw[:, 2], kind="stable")]:
        u, v = current[int(a)], current[int(b)]
        current = np.where((current == u) | (current == v), n + len(Z), current)
        Z = np.vstack([Z, [u, v, h, np.count_nonzero(current == n + len(Z))]])
    return Z
