"""within: the edges are sorted once, and the inner relabelling runs for only n - 1 of them."""

from itertools import combinations


def mst_linkage(distances):
    d = distances.tolist()
    n = len(d)
    component = list(range(n))
    rows = []
    for i, j in sorted(combinations(range(n), 2), key=lambda e: d[e[0]][e[1]]):
        a, b = component[i], component[j]
        if a != b:
            size = 0
            for p in range(n):
                if component[p] in (a, b):
                    component[p] = n + len(rows)
                    size += 1
            rows.append([a, b, d[i][j], size])
    return rows
