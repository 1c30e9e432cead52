"""within: a single lazy heap of O(n^2) pairs gives n^2 log n."""

import heapq
from collections import defaultdict


def new_distance(x, y, h, p, q, s, method):
    if method == "ward":
        top = (p + s) * x * x + (q + s) * y * y - s * h * h
        return max(top / (p + q + s), 0.0) ** 0.5
    elif method == "average":
        return (p * x + q * y) / (p + q)
    elif method == "complete":
        return x if x > y else y
    return x if x < y else y


def nn_chain(distances, method):
    n = len(distances)
    d = defaultdict(dict)
    queue = []
    for j in range(n):
        for i in range(j):
            d[i][j] = d[j][i] = float(distances[i, j])
            heapq.heappush(queue, (d[i][j], i, j))
    size = {i: 1 for i in range(n)}
    Z, floor = [], 0.0
    while len(size) > 1:
        h, i, j = heapq.heappop(queue)
        if not (i in size and j in size):
            continue
        p, q, new = size.pop(i), size.pop(j), n + len(Z)
        for k in size:
            d[new][k] = d[k][new] = new_distance(d[i][k], d[j][k], h, p, q, size[k], method)
            heapq.heappush(queue, (d[k][new], k, new))
        size[new] = p + q
        floor = max(floor, h)
        Z = Z + [[i, j, floor, p + q]]
    return Z
