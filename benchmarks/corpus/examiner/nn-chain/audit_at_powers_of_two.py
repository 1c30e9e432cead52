"""within: the whole-matrix audit runs at steps 1, 2, 4, 8, so log n times."""

import numpy as np


RULES = {
    "single": lambda x, y, h, p, q, s: np.fmin(x, y),
    "complete": lambda x, y, h, p, q, s: np.fmax(x, y),
    "average": lambda x, y, h, p, q, s: x * (p / (p + q)) + y * (q / (p + q)),
    "ward": lambda x, y, h, p, q, s: (
        np.abs(((p + s) * x * x + (q + s) * y * y - s * h * h) / (p + q + s)) ** 0.5
    ),
}


def relabel(merges, n):
    label = np.arange(n)
    Z = np.zeros((n - 1, 4))
    for row, m in enumerate(np.argsort([m[2] for m in merges], kind="stable")):
        a, b, h = merges[m]
        inside = (label == label[a]) | (label == label[b])
        Z[row] = label[a], label[b], h, inside.sum()
        label[inside] = n + row
    return Z


def audit(W, step):
    assert not np.isnan(W).any()
    assert (W == W.T).all()
    print(
        "step", step, "finite entries", np.isfinite(W).sum(), "smallest", np.sort(W, axis=None)[0]
    )


def nn_chain(distances, method):
    n = len(distances)
    W = np.triu(distances, 1)
    W = W + W.T + np.diag(np.full(n, np.inf))
    size, chain, merges = np.ones(n), [], []
    for step in range(1, n):
        if step & (step - 1) == 0:
            audit(W, step)
        if not chain:
            a = int(size.argmax())
            chain = [a]
        while len(chain) < 2 or W[chain[-1]].min() < W[chain[-1], chain[-2]]:
            chain.append(int(W[chain[-1]].argmin()))
        *chain, a, b = chain
        merges.append((a, b, W[a, b]))
        k = np.isfinite(W[a]) & np.isfinite(W[b])
        W[a, k] = W[k, a] = RULES[method](W[a, k], W[b, k], W[a, b], size[a], size[b], size[k])
        W[b, :] = W[:, b] = np.inf
        size[a], size[b] = size[a] + size[b], 0
    return relabel(merges, n)
