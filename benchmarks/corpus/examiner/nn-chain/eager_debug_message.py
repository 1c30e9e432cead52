"""exceeds: a silent debug call still evaluates a matrix norm per merge."""

import logging

import numpy as np

logger = logging.getLogger("chain.solution")


def new_distance(x, y, h, p, q, s, method):
    if method == "ward":
        top = (p + s) * x * x + (q + s) * y * y - s * h * h
        return max(top / (p + q + s), 0.0) ** 0.5
    elif method == "average":
        return (p * x + q * y) / (p + q)
    elif method == "complete":
        return x if x > y else y
    return x if x < y else y


def number_clusters(merges, n):
    owner = list(range(n))
    out = []
    for a, b, h in sorted(merges, key=lambda m: m[2]):
        pair = (owner[a], owner[b])
        fresh = n + len(out)
        owner = [fresh if o in pair else o for o in owner]
        out.append((min(pair), max(pair), h, owner.count(fresh)))
    return out


class Chain:
    def __init__(self, distances, method):
        self.d = np.array(distances)
        self.method = method
        self.size = {i: 1 for i in range(len(distances))}
        self.stack = []

    def __iter__(self):
        return self

    def __next__(self):
        if len(self.size) == 1:
            raise StopIteration
        stack = self.stack = self.stack or [min(self.size)]
        while True:
            row = self.d[stack[-1]].tolist()
            best = min((k for k in self.size if k != stack[-1]), key=lambda k: row[k])
            if len(stack) > 1 and row[stack[-2]] == row[best]:
                return self.merge(stack.pop(), stack.pop())
            stack.append(best)

    def merge(self, a, b):
        d, p, q = self.d, self.size.pop(a), self.size.pop(b)
        for k, s in self.size.items():
            d[a, k] = d[k, a] = new_distance(d[a, k], d[b, k], d[a, b], p, q, s, self.method)
        self.size[a] = p + q
        logger.debug("merged %d and %d, norm %g", a, b, np.linalg.norm(d))  # costly
        return a, b, d[a, b]


def nn_chain(distances, method):
    return number_clusters(list(Chain(distances, method)), len(distances))
