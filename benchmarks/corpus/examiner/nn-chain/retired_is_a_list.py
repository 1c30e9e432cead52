"""exceeds: a list membership test inside every row scan."""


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


def nn_chain(distances, method):
    d = distances.tolist()
    n = len(d)
    retired, chain, merges = [], [], []
    count = [1 for _ in d]

    def others(a):
        return [k for k in range(n) if k != a and k not in retired]  # costly

    while len(retired) + 1 < n:
        if not chain:
            chain.append(others(None)[0])
        a = chain[-1]
        rest = others(a)
        b = min(chain[-2:-1] + rest, key=d[a].__getitem__)
        if chain[-2:] != [b, a]:
            chain.append(b)
            continue
        chain[-2:] = []
        rest.remove(b)
        for k in rest:
            d[k][b] = d[b][k] = new_distance(
                d[a][k], d[b][k], d[a][b], count[a], count[b], count[k], method
            )
        count[b] += count[a]
        retired.append(a)
        merges.append((a, b, d[a][b]))
    return number_clusters(merges, n)
