"""within: the pair table is built once, and each of O(n) steps reads O(n) entries of it."""

from functools import partial
from itertools import combinations, count, islice
from math import sqrt
from operator import itemgetter

RULES = {
    "single": lambda x, y, h, p, q, r: min(x, y),
    "complete": lambda x, y, h, p, q, r: max(x, y),
    "average": lambda x, y, h, p, q, r: (p * x + q * y) / (p + q),
    "ward": lambda x, y, h, p, q, r: sqrt(
        max(0, (p + r) * x * x + (q + r) * y * y - r * h * h) / (p + q + r)
    ),
}


def lookup(table, i, j):
    return table[(i, j) if i < j else (j, i)]


def reciprocal_pairs(table, weight):
    trail = []
    while True:
        trail = trail or [next(iter(weight))]
        tip = trail[-1]
        options = trail[-2:-1] + list(weight.keys() - {tip})
        choice = min(options, key=partial(lookup, table, tip))
        if [choice] == trail[-2:-1]:
            yield sorted((trail.pop(), trail.pop()))
        else:
            trail.append(choice)


def merges(distances, rule):
    n = len(distances)
    table = {pair: distances.item(pair) for pair in combinations(range(n), 2)}
    get = partial(lookup, table)
    weight = dict.fromkeys(range(n), 1)
    for i, j in islice(reciprocal_pairs(table, weight), n - 1):
        h, p, q = table[i, j], weight.pop(i), weight.pop(j)
        table.update(
            ((min(i, k), max(i, k)), rule(get(i, k), get(j, k), h, p, q, r))
            for k, r in weight.items()
        )
        weight[i] = p + q
        yield h, i, j


def nn_chain(distances, method):
    n = len(distances)
    names = list(range(n))
    ordered = sorted(merges(distances, RULES[method]), key=itemgetter(0))
    rows = []
    for fresh, (h, i, j) in zip(count(n), ordered):
        pair = names[i], names[j]
        names = [fresh if name in pair else name for name in names]
        rows.append((*pair, h, names.count(fresh)))
    return tuple(rows)
