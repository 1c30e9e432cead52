"""exceeds: each merge removes O(n) entries from a list of O(n^2) pairs, each by a search."""

import math


def naive_linkage(distances, method):
    n = len(distances)
    gap = {(i, j): float(distances[i, j]) for i in range(n) for j in range(i + 1, n)}
    pairs = list(gap)
    size = {i: 1 for i in range(n)}
    Z = []
    for new in range(n, 2 * n - 1):
        a, b = min(pairs, key=gap.get)
        h, p, q = gap[a, b], size.pop(a), size.pop(b)
        pairs.remove((a, b))
        for k, r in size.items():  # costly
            ak, bk = (min(a, k), max(a, k)), (min(b, k), max(b, k))
            pairs.remove(ak)  # costly
            pairs.remove(bk)  # costly
            x, y = gap.pop(ak), gap.pop(bk)
            if method == "single":
                z = min(x, y)
            elif method == "complete":
                z = max(x, y)
            elif method == "average":
                z = (p * x + q * y) / (p + q)
            else:
                z = math.sqrt(abs((p + r) * x * x + (q + r) * y * y - r * h * h) / (p + q + r))
            gap[k, new] = z
            pairs.append((k, new))
        size[new] = p + q
        Z.append([a, b, h, p + q])
    return Z
