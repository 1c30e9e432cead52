"""exceeds: each merge takes the min over a dict of all live pairs."""

import itertools


def combine(x, y, h, p, q, r, method):
    if method == "single":
        return x if x < y else y
    elif method == "complete":
        return x if x > y else y
    elif method == "average":
        return (p * x + q * y) / (p + q)
    else:
        return (((p + r) * x * x + (q + r) * y * y - r * h * h) / (p + q + r)) ** 0.5


def nn_chain(distances, method):
    n = len(distances)
    pairs = {p: float(distances[p]) for p in itertools.combinations(range(n), 2)}
    size = dict.fromkeys(range(n), 1)
    out = []
    level = 0.0
    for new in range(n, 2 * n - 1):  # costly
        a, b = min(pairs, key=pairs.get)  # costly
        h = pairs.pop((a, b))
        p, q = size.pop(a), size.pop(b)
        for k, r in size.items():
            x = pairs.pop((a, k) if a < k else (k, a))
            y = pairs.pop((b, k) if b < k else (k, b))
            pairs[k, new] = combine(x, y, h, p, q, r, method)
        size[new] = p + q
        level = max(level, h)
        out.append((a, b, level, p + q))
    return out
