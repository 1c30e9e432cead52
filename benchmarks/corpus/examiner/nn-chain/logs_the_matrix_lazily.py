"""within: disabled debug logging never formats the matrix, and asserts read single rows."""

import functools
import logging
from typing import List, Tuple

import numpy as np

log = logging.getLogger("homework.chain")
log.setLevel(logging.WARNING)


def combine(x, y, h, p, q, s, method):
    if method == "single":
        return np.minimum(x, y)
    if method == "complete":
        return np.maximum(x, y)
    if method == "average":
        return (p * x + q * y) / (p + q)
    return np.sqrt(np.maximum(((p + s) * x**2 + (q + s) * y**2 - s * h**2) / (p + q + s), 0))


def to_linkage(merges, n):
    parent = list(range(2 * n - 1))
    count = [1] * (2 * n - 1)

    def find(v):
        while parent[v] != v:
            parent[v] = parent[parent[v]]
            v = parent[v]
        return v

    rows = []
    for new, (a, b, h) in enumerate(sorted(merges, key=lambda m: m[2]), start=n):
        a, b = find(a), find(b)
        parent[a] = parent[b] = new
        count[new] = count[a] + count[b]
        rows.append([a, b, h, count[new]])
    return np.array(rows, dtype=float)


def traced(fn):
    @functools.wraps(fn)
    def wrapper(*args, **kwargs):
        log.debug("calling %s with %r", fn.__name__, args)
        return fn(*args, **kwargs)

    return wrapper


@traced
def grow(D: np.ndarray, on: np.ndarray, chain: List[int]) -> Tuple[int, int]:
    while True:
        tip = chain[-1]
        assert len(set(chain)) == len(chain), f"cycle in {chain}:\n{D.tolist()}"
        assert np.array_equal(D[tip], D.T[tip]), (D - D.T).max()
        options = np.flatnonzero(on & (np.arange(len(D)) != tip))
        best = int(options[np.argmin(D[tip, options])])
        if len(chain) > 1 and D[tip, chain[-2]] <= D[tip, best]:
            return chain.pop(), chain.pop()
        chain.append(best)


@traced
def nn_chain(distances: np.ndarray, method: str) -> np.ndarray:
    D = np.triu(distances) + np.triu(distances).T
    n = len(D)
    on, size = np.ones(n, dtype=bool), np.ones(n)
    chain: List[int] = []
    merges = []
    for step in range(n - 1):
        if not chain:
            chain.append(int(np.argmax(on)))
        a, b = grow(D, on, chain)
        merges.append((a, b, D[a, b]))
        on[a] = False
        D[b, on] = D[on, b] = combine(
            D[a, on], D[b, on], D[a, b], size[a], size[b], size[on], method
        )
        size[b] += size[a]
        log.debug("step %d, matrix now %s", step, D)
    return to_linkage(merges, n)
