"""within: index, in, pop(0) and insert(0) each cost n but run a fixed number of times a step."""

import copy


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
    table = copy.deepcopy(distances.tolist())
    n = len(table)
    for i in range(n):
        table[i][i] = float("inf")
    names = list(range(n))
    sizes = [1] * n
    chain, merges = [], []
    while len(names) > 1:
        if chain == []:
            chain.insert(0, names[0])
        i = names.index(chain[0])
        low = min(table[i])
        if len(chain) == 1 or table[i][names.index(chain[1])] > low:
            nearest = names[table[i].index(low)]
            assert nearest not in chain
            chain.insert(0, nearest)
            continue
        gone, kept = chain.pop(0), chain.pop(0)
        j = names.index(kept)
        for k in range(len(names)):
            if k not in (i, j):
                table[j][k] = table[k][j] = combine(
                    table[i][k], table[j][k], low, sizes[i], sizes[j], sizes[k], method
                )
        sizes[j] += sizes[i]
        merges = merges + [(gone, kept, low)]
        # Move the last slot into the hole, so that every row loses its last entry.
        for row in table:
            row[i] = row[-1]
            row.pop()
        for column in (table, names, sizes):
            column[i] = column[-1]
            del column[-1]
    return number_clusters(merges, n)
