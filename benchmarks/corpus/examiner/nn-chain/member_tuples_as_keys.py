"""exceeds: tuples of members are rehashed at each lookup; cubic on lopsided trees only."""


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
    n = len(distances)
    clusters = [(i,) for i in range(n)]
    table = {c: dict(zip(clusters, row)) for c, row in zip(clusters, distances.tolist())}
    for c in clusters:
        del table[c][c]
    chain, merges = [], []
    while len(table) > 1:
        if not chain:
            chain.append(next(iter(table)))
        row = table[chain[-1]]
        near, h = min(row.items(), key=lambda item: item[1])
        if len(chain) == 1 or h < row[chain[-2]]:
            chain.append(near)
            continue
        A, B = chain.pop(), chain.pop()
        del table[A], table[B]
        union, fresh = A + B, {}
        for C, theirs in table.items():
            x, y = theirs.pop(A), theirs.pop(B)  # costly
            v = new_distance(x, y, h, len(A), len(B), len(C), method)
            theirs[union] = fresh[C] = v  # costly
        table[union] = fresh
        merges.append((A[0], B[0], h))
    return number_clusters(merges, n)
