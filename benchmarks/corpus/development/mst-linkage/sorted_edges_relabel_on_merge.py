"""within: all edges are sorted once, and the inner relabelling runs for only n - 1 of them."""

from itertools import combinations


def mst_linkage(distances):
    d = distances.tolist()
    n = len(d)
    label = list(range(n))
    rows = []
    for i, j in sorted(combinations(range(n), 2), key=lambda e: d[e[0]][e[1]]):
        a, b = label[i], label[j]
        if a != b:
            new = n + len(rows)
            for p in range(n):
                if label[p] in (a, b):
                    label[p] = new
            rows.append([a, b, d[i][j], label.count(new)])
    return rows
