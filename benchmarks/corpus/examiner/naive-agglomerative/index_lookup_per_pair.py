"""exceeds: list.index for each pair at each merge, n^4."""

from itertools import combinations


def new_distance(x, y, h, p, q, s, method):
    if method == "ward":
        top = (p + s) * x * x + (q + s) * y * y - s * h * h
        return max(top / (p + q + s), 0.0) ** 0.5
    elif method == "average":
        return (p * x + q * y) / (p + q)
    elif method == "complete":
        return x if x > y else y
    return x if x < y else y


def naive_linkage(distances, method):
    d = distances.tolist()
    n = len(d)
    slots, size, Z = list(range(n)), {i: 1 for i in range(n)}, []

    def between(pair):
        return d[slots.index(pair[0])][slots.index(pair[1])]  # costly

    while len(size) > 1:
        a, b = min(combinations(size, 2), key=between)
        i, j = slots.index(a), slots.index(b)
        p, q = size.pop(a), size.pop(b)
        for k, c in enumerate(slots):
            if c in size:
                d[i][k] = d[k][i] = new_distance(d[i][k], d[j][k], d[i][j], p, q, size[c], method)
        slots[i] = n + len(Z)
        size[slots[i]] = p + q
        Z.append([a, b, d[i][j], p + q])
    return Z
