"""within: a divide-and-conquer minimum of one row is O(n), with O(n) searches."""

import copy
import math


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


def champion(table, sizes, who, lo, hi):
    if hi - lo == 1:
        return (table[who][lo] if sizes[lo] and lo != who else math.inf), lo
    mid = (lo + hi) // 2
    return min(champion(table, sizes, who, lo, mid), champion(table, sizes, who, mid, hi))


def nn_chain(distances, method):
    table = copy.deepcopy(distances.tolist())
    n = len(table)
    sizes = [1] * n
    chain = None  # a linked list: (head, tail)
    merges = []
    while max(sizes) < n:
        if chain is None:
            chain = (sizes.index(max(sizes)), None)
        a, tail = chain
        h, b = champion(table, sizes, a, 0, n)
        if tail is None or h < table[a][tail[0]]:
            chain = (b, chain)
            continue
        b, chain = tail
        table[b] = [
            new_distance(x, y, h, sizes[a], sizes[b], s, method) if s else 0.0
            for x, y, s in zip(table[a], table[b], sizes)
        ]
        for row, value in zip(table, table[b]):
            row[b] = value
        sizes[a], sizes[b] = 0, sizes[a] + sizes[b]
        merges.append((a, b, h))
    return number_clusters(merges, n)
