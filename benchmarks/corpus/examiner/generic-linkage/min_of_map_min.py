"""exceeds: map(min, rows) reads the whole triangle at each merge."""


def generic_linkage(distances, method):
    n = len(distances)
    inf = float("inf")
    rows = [[v * v for v in r[:i]] + [inf] for i, r in enumerate(distances.tolist())]
    live, Z = {i: (i, 1) for i in range(n)}, []
    for new in range(n, 2 * n - 1):
        lows = list(map(min, rows))  # costly
        h = min(lows)
        i = lows.index(h)
        j = rows[i].index(h)
        (a, p), (b, q) = live.pop(i), live.pop(j)
        w = {"median": 0.5, "centroid": p / (p + q)}[method]
        for k in live:
            x, y = rows[max(i, k)][min(i, k)], rows[max(j, k)][min(j, k)]
            rows[max(j, k)][min(j, k)] = abs(w * x + (1 - w) * y - w * (1 - w) * h)
            rows[max(i, k)][min(i, k)] = inf
        rows[i] = [inf]
        live[j] = (new, p + q)
        Z.append([a, b, h**0.5, p + q])
    return Z
