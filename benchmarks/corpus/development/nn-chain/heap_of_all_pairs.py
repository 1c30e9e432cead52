"""within: about n^2 pairs each enter and leave one heap once, which is n^2 log n."""

import heapq
from itertools import combinations


def combine(x, y, h, p, q, r, method):
    if method == "single":
        return x if x < y else y
    elif method == "complete":
        return x if x > y else y
    elif method == "average":
        return (p * x + q * y) / (p + q)
    else:
        return (((p + r) * x * x + (q + r) * y * y - r * h * h) / (p + q + r)) ** 0.5


def nn_chain(distances, method):
    n = len(distances)
    rows = distances.tolist()
    dist = {(i, j): rows[i][j] for i, j in combinations(range(n), 2)}
    heap = [(x, i, j) for (i, j), x in dist.items()]
    heapq.heapify(heap)
    size = {i: 1 for i in range(n)}
    Z = []
    floor = 0.0
    while len(size) > 1:
        h, i, j = heapq.heappop(heap)
        if i not in size or j not in size:
            continue
        p, q = size.pop(i), size.pop(j)
        new = n + len(Z)
        for k, r in size.items():
            x = dist.pop((min(i, k), max(i, k)))
            y = dist.pop((min(j, k), max(j, k)))
            dist[k, new] = combine(x, y, h, p, q, r, method)
            heapq.heappush(heap, (dist[k, new], k, new))
        size[new] = p + q
        floor = max(floor, h)
        Z.append([i, j, floor, p + q])
    return Z
