"""exceeds: the update loop finds each cluster's size with a linear list.index."""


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
    d = distances.tolist()
    active = list(range(len(d)))
    sizes = [1 for _ in active]
    chain, merges = [], []
    while len(active) > 1:
        if not chain:
            chain.append(active[0])
        a = chain[-1]
        b = min((k for k in active if k != a), key=d[a].__getitem__)
        if len(chain) == 1 or d[a][b] < d[a][chain[-2]]:
            chain.append(b)
            continue
        a, b = chain.pop(), chain.pop()
        p = sizes.pop(active.index(a))
        active.remove(a)
        q = sizes[active.index(b)]
        for k in active:  # costly
            r = sizes[active.index(k)]  # costly
            if k != b:
                d[b][k] = d[k][b] = combine(d[a][k], d[b][k], d[a][b], p, q, r, method)
        sizes[active.index(b)] = p + q
        merges.append((a, b, d[a][b]))
    return number_clusters(merges, len(d))
