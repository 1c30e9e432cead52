"""exceeds: for ward only, each merge squares the whole matrix to read two rows of it."""

import numpy as np


class Single:
    def __call__(self, D, i, j, sizes):
        return np.minimum(D[i], D[j])


class Complete:
    def __call__(self, D, i, j, sizes):
        return np.maximum(D[i], D[j])


class Average:
    def __call__(self, D, i, j, sizes):
        share = sizes[i] / (sizes[i] + sizes[j])
        return share * D[i] + (1 - share) * D[j]


class Ward:
    def __call__(self, D, i, j, sizes):
        sq = D * D  # costly
        top = (sizes[i] + sizes) * sq[i] + (sizes[j] + sizes) * sq[j] - sizes * sq[i, j]
        return np.sqrt(top / (sizes[i] + sizes[j] + sizes))


def nn_chain(distances: np.ndarray, method: str) -> np.ndarray:
    update = {"single": Single, "complete": Complete, "average": Average, "ward": Ward}[method]()
    n = len(distances)
    D = distances.astype(np.float64)
    np.fill_diagonal(D, np.inf)
    sizes, node = np.ones(n), list(range(n))
    tall = np.zeros(2 * n - 1)
    stack: list[int] = []
    rows = {}
    for new in range(n, 2 * n - 1):  # costly
        stack = stack or [0]
        while len(stack) < 2 or D[stack[-1], stack[-2]] != D[stack[-1]].min():
            stack.append(int(D[stack[-1]].argmin()))
        i, j = sorted((stack.pop(), stack.pop()))
        tall[new] = max(D[i, j], tall[node[i]], tall[node[j]])
        rows[new] = (node[i], node[j], sizes[i] + sizes[j])
        D[i] = D[:, i] = update(D, i, j, sizes)  # costly
        D[j] = D[:, j] = D[i, i] = np.inf
        sizes[i] += sizes[j]
        node[i] = new
    order = np.argsort(tall, kind="stable")
    rank = np.argsort(order)
    return np.array([[rank[rows[c][0]], rank[rows[c][1]], tall[c], rows[c][2]] for c in order[n:]])
