"""within: O(n^2) pairs pass once through a lazy heap."""

import heapq
import math


def generic_linkage(distances, method):
    n = len(distances)
    sq = {(i, j): float(distances[i, j]) ** 2 for j in range(n) for i in range(j)}
    heap = [(v, key) for key, v in sq.items()]
    heapq.heapify(heap)
    size, Z = dict.fromkeys(range(n), 1), []
    for new in range(n, 2 * n - 1):
        v, (i, j) = heapq.heappop(heap)
        while i not in size or j not in size:
            v, (i, j) = heapq.heappop(heap)
        p, q = size.pop(i), size.pop(j)
        w = p / (p + q) if method == "centroid" else 0.5
        for k in size:
            x, y = sq.pop((min(i, k), max(i, k))), sq.pop((min(j, k), max(j, k)))
            sq[k, new] = max(w * x + (1 - w) * y - w * (1 - w) * v, 0.0)
            heapq.heappush(heap, (sq[k, new], (k, new)))
        size[new] = p + q
        Z.append([i, j, math.sqrt(v), p + q])
    return Z
