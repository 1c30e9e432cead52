def nn_chain(distances, method):
    n = len(distances)
    table = {i: dict(enumerate(row)) for i, row in enumerate(distances.tolist())}
    size = dict.fromkeys(table, 1)
    for i in table:
        del table[i][i]

    def linked(to_a, to_b, between, a, b, k):
        if method == "ward":
            total = (size[a] + size[k]) * to_a**2 + (size[b] + size[k]) * to_b**2
            return (abs(total - size[k] * between**2) / (size[a] + size[b] + size[k])) ** 0.5
        if method == "average":
            return (size[a] * to_a + size[b] * to_b) / (size[a] + size[b])
        return min(to_a, to_b) if method == "single" else max(to_a, to_b)

    chain, merges = [], []
    while len(merges) < n - 1:
        chain = chain or [max(table)]
        row = table[chain[-1]]
        nearest = min(reversed(row), key=row.get)
        if len(chain) < 2 or row[nearest] < row[chain[-2]]:
            chain.append(nearest)
            continue
        a, b = chain.pop(), chain.pop()
        from_b, height = table.pop(b), table[a].pop(b)
        for k in table[a]:
            table[a][k] = table[k][a] = linked(table[a][k], from_b[k], height, a, b, k)
            del table[k][b]
        size[a] += size[b]
        merges.append((a, b, height))
    return to_linkage(merges)  # noqa: F821 (the notebook gives it)
