"""within: each map, filter and reduce covers one row, and the chain takes O(n) steps."""

from collections import deque
from functools import partial, reduce
from itertools import compress, repeat
from operator import getitem, itemgetter, ne, setitem


def combine(x, y, h, p, q, r, method):
    if method == "single":
        return x if x < y else y
    elif method == "complete":
        return x if x > y else y
    elif method == "average":
        return (p * x + q * y) / (p + q)
    else:
        return (((p + r) * x * x + (q + r) * y * y - r * h * h) / (p + q + r)) ** 0.5


def number_clusters(merges, n):
    name = {p: p for p in range(n)}
    members = {p: {p} for p in range(n)}
    table = []
    for new, (a, b, height) in enumerate(sorted(merges, key=lambda m: m[2]), start=n):
        members[new] = members.pop(name[a]) | members.pop(name[b])
        table.append((name[a], name[b], height, len(members[new])))
        name.update(dict.fromkeys(members[new], new))
    return table


def nn_chain(distances, method):
    table = list(map(list, distances.tolist()))
    n = len(table)
    sizes = list(repeat(1, n))
    rule = partial(combine, method=method)
    chain, merges = deque(), []
    while len(merges) + 1 < n:
        live = list(compress(range(n), sizes))
        if not chain:
            chain.append(live[0])
        top = chain[-1]
        others = list(filter(partial(ne, top), live))
        gap = partial(getitem, table[top])
        first = chain[-2] if len(chain) > 1 else others[0]
        best = reduce(lambda u, v: v if gap(v) < gap(u) else u, others, first)
        if len(chain) == 1 or best != first:
            chain.append(best)
            continue
        chain.pop()
        chain.pop()
        h = gap(best)
        rest = list(filter(partial(ne, best), others))
        rows = list(map(table.__getitem__, rest))
        xs, ys = map(itemgetter(top), rows), map(itemgetter(best), rows)
        p, q = repeat(sizes[top]), repeat(sizes[best])
        fresh = list(map(rule, xs, ys, repeat(h), p, q, map(sizes.__getitem__, rest)))
        deque(map(setitem, rows, repeat(best), fresh), maxlen=0)
        deque(map(partial(setitem, table[best]), rest, fresh), maxlen=0)
        sizes[best], sizes[top] = sizes[best] + sizes[top], 0
        merges.append((top, best, h))
    return number_clusters(merges, n)
