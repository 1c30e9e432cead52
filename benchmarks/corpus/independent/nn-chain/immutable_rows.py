"""exceeds: each merge rebuilds every row tuple by slicing, which copies n^2 entries."""

from functools import reduce
from math import sqrt


def replace(items, at, value):
    return items[:at] + (value,) + items[at + 1 :]  # costly


def blend(method, h, p, q):
    return {
        "single": lambda x, y, r: min(x, y),
        "complete": lambda x, y, r: max(x, y),
        "average": lambda x, y, r: (p * x + q * y) / (p + q),
        "ward": lambda x, y, r: sqrt(
            abs((p + r) * x * x + (q + r) * y * y - r * h * h) / (p + q + r)
        ),
    }[method]


def extend(rows, sizes, chain):
    while True:
        tip = chain[-1]
        gap, k = min((x, k) for k, x in enumerate(rows[tip]) if sizes[k] and k != tip)
        if len(chain) > 1 and rows[tip][chain[-2]] <= gap:
            return chain
        chain += (k,)


def nn_chain(distances, method):
    n = len(distances)

    def step(state, _):
        rows, sizes, chain, log = state
        *rest, a, b = extend(rows, sizes, chain)
        h, p, q = rows[a][b], sizes[a], sizes[b]
        new = tuple(map(blend(method, h, p, q), rows[a], rows[b], sizes))
        rows = tuple(replace(row, a, x) for row, x in zip(rows, new))  # costly
        sizes = tuple(p + q if k == a else 0 if k == b else s for k, s in enumerate(sizes))
        rows = tuple(new if k == a else row for k, row in enumerate(rows))
        return rows, sizes, tuple(rest) or (a,), log + ((h, a, b),)

    def number(state, merge):
        names, out = state
        h, a, b = merge
        fresh = n + len(out)
        after = tuple(fresh if x in (names[a], names[b]) else x for x in names)
        return after, out + ((names[a], names[b], h, after.count(fresh)),)

    start = tuple(map(tuple, distances.tolist())), (1,) * n, (0,), ()
    log = reduce(step, range(n - 1), start)[-1]  # costly
    return reduce(number, sorted(log, key=lambda m: m[0]), (tuple(range(n)), ()))[1]
