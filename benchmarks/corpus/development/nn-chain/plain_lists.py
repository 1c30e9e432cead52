"""within: at most 3n neighbour scans and n updates, each one pass over a list."""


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
    d = [[float(x) for x in row] for row in distances]
    size = [1] * n
    chain = []
    merges = []
    for _ in range(n - 1):
        if len(chain) == 0:
            for i in range(n):
                if size[i] > 0:
                    chain.append(i)
                    break
        while True:
            a = chain[-1]
            previous = chain[-2] if len(chain) > 1 else None
            b = previous
            for k in range(n):
                if k != a and size[k] > 0 and (b is None or d[a][k] < d[a][b]):
                    b = k
            if b == previous:
                break
            chain.append(b)
        chain = chain[:-2]
        merges.append((a, b, d[a][b]))
        for k in range(n):
            if size[k] > 0 and k != a and k != b:
                d[b][k] = combine(d[a][k], d[b][k], d[a][b], size[a], size[b], size[k], method)
                d[k][b] = d[b][k]
        size[b] += size[a]
        size[a] = 0
    return to_linkage(merges, n)
