"""within: the loops over cluster pairs and their members visit each pair of points once a merge."""

import math


def between(d, a, b, spread_a, spread_b, method):
    values = []
    for p in a:
        for q in b:
            values.append(d[p][q])
    if method == "single":
        return min(values)
    if method == "complete":
        return max(values)
    if method == "average":
        return sum(values) / len(values)
    gap = sum(v * v for v in values) / len(values) - spread_a - spread_b
    return math.sqrt(max(gap, 0.0) * 2 * len(values) / (len(a) + len(b)))


def naive_linkage(distances, method):
    d = distances.tolist()
    n = len(d)
    clusters = {i: [i] for i in range(n)}
    spread = [0.0] * n
    rows = []
    for new in range(n, 2 * n - 1):
        best = (math.inf, -1, -1)
        for i, a in clusters.items():
            for j, b in clusters.items():
                if i < j:
                    best = min(best, (between(d, a, b, spread[i], spread[j], method), i, j))
        height, i, j = best
        union = clusters[new] = clusters.pop(i) + clusters.pop(j)
        spread.append(sum(d[p][q] ** 2 for p in union for q in union) / (2 * len(union) ** 2))
        rows.append([i, j, height, len(union)])
    return rows
