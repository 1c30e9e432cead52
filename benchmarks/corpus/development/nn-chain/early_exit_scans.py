"""within: the nested search for a start returns on its first live row, so it is linear."""


def combine(x, y, h, p, q, r, method):
    if method == "single":
        return x if x < y else y
    elif method == "complete":
        return x if x > y else y
    elif method == "average":
        return (p * x + q * y) / (p + q)
    else:
        return (((p + r) * x * x + (q + r) * y * y - r * h * h) / (p + q + r)) ** 0.5


def to_linkage(merges, n):
    parent = list(range(2 * n - 1))
    count = [1] * n

    def find(x):
        while parent[x] != x:
            parent[x] = parent[parent[x]]
            x = parent[x]
        return x

    rows = []
    for a, b, height in sorted(merges, key=lambda m: m[2]):
        a, b = find(a), find(b)
        parent[a] = parent[b] = len(count)
        count.append(count[a] + count[b])
        rows.append([a, b, height, count[-1]])
    return rows


def all_pairs(alive):
    for i in range(len(alive)):
        if alive[i]:
            for j in range(len(alive)):
                if alive[j] and i != j:
                    yield frozenset((i, j))


def nn_chain(distances, method):
    n = len(distances)
    alive = [True] * n
    gap = {pair: float(distances[tuple(pair)]) for pair in all_pairs(alive)}
    size = [1] * n
    chain, merges = [], []
    while any(pair in gap for pair in all_pairs(alive)):
        if not chain:
            chain.append(min(next(all_pairs(alive))))
        top = chain[-1]
        back = chain[-2] if len(chain) > 1 else -1
        options = [k for k in range(n) if alive[k] and k != top]
        h, _, best = min((gap[frozenset((top, k))], k != back, k) for k in options)
        if best != back:
            chain.append(best)
            continue
        del chain[-2:]
        for k in set(options) - {back}:
            x, key = gap.pop(frozenset((top, k))), frozenset((back, k))
            gap[key] = combine(x, gap[key], h, size[top], size[back], size[k], method)
        alive[top] = False
        size[back] += size[top]
        merges.append((top, back, h))
    return to_linkage(merges, n)
