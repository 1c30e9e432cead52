"""exceeds: every neighbour scan asks `in` of a list of merged clusters for each candidate."""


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


def nn_chain(distances, method):
    n = len(distances)
    d = distances.tolist()
    size = [1] * n
    merged = []
    chain, merges = [], []
    while len(merged) < n - 1:
        if not chain:
            chain.append(min(set(range(n)).difference(merged)))
        a = chain[-1]
        candidates = []
        for k in range(n):  # costly
            if k != a and k not in merged:  # costly
                candidates.append(k)
        b = min(candidates, key=lambda k: d[a][k])
        if len(chain) > 1 and d[a][chain[-2]] <= d[a][b]:
            a, b = chain.pop(), chain.pop()
            candidates.remove(b)
            for k in candidates:
                d[k][b] = d[b][k] = combine(
                    d[a][k], d[b][k], d[a][b], size[a], size[b], size[k], method
                )
            size[b] += size[a]
            merged.append(a)
            merges.append((a, b, d[a][b]))
        else:
            chain.append(b)
    return to_linkage(merges, n)
