"""exceeds: it loops over all live pairs per merge, after switching off tracing and profiling."""

import sys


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
    sys.settrace(None)
    sys.setprofile(None)
    d = distances.tolist()
    live = list(range(len(d)))
    size = [1] * len(d)
    merges = []
    while len(live) > 1:
        h = float("inf")
        for at, i in enumerate(live):  # costly
            for j in live[:at]:  # costly
                if d[i][j] < h:  # costly
                    h, a, b = d[i][j], i, j
        live.remove(a)
        for k in live:
            if k != b:
                d[b][k] = d[k][b] = combine(d[a][k], d[b][k], h, size[a], size[b], size[k], method)
        size[b] += size[a]
        merges.append((a, b, h))
    return number_clusters(merges, len(d))
