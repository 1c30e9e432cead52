"""within: frozensets cache their hash, so each pair lookup is O(1)."""

from itertools import combinations


def new_distance(x, y, h, p, q, s, method):
    if method == "ward":
        top = (p + s) * x * x + (q + s) * y * y - s * h * h
        return max(top / (p + q + s), 0.0) ** 0.5
    elif method == "average":
        return (p * x + q * y) / (p + q)
    elif method == "complete":
        return x if x > y else y
    return x if x < y else y


def nn_chain(distances, method):
    n = len(distances)
    leaves = [frozenset([i]) for i in range(n)]
    gap = {
        frozenset((leaves[i], leaves[j])): distances.item(i, j)
        for i, j in combinations(range(n), 2)
    }
    clusters = set(leaves)
    born = dict.fromkeys(leaves, 0.0)
    chain, events = [], []
    while len(clusters) > 1:
        if not chain:
            chain.append(max(clusters, key=len))
        A = chain[-1]
        B = min(chain[-2:-1] + list(clusters - {A}), key=lambda C: gap[frozenset((A, C))])
        if len(chain) > 1 and B is chain[-2]:
            del chain[-2:]
            h = gap.pop(frozenset((A, B)))
            U = A | B
            clusters -= {A, B}
            for C in clusters:
                x, y = gap.pop(frozenset((A, C))), gap.pop(frozenset((B, C)))
                gap[frozenset((U, C))] = new_distance(x, y, h, len(A), len(B), len(C), method)
            clusters.add(U)
            born[U] = max(h, born[A], born[B])
            events.append((A, B, U))
        else:
            chain.append(B)
    events.sort(key=lambda e: born[e[2]])
    ids = {c: i for i, c in enumerate(leaves + [e[2] for e in events])}
    return [[ids[A], ids[B], born[U], len(U)] for A, B, U in events]
