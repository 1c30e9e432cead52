"""within: the heap of pairs is rebuilt only when over half of it is stale, so it is n^2 log n."""

import math
from heapq import heapify, heappop, heappush


def generic_linkage(distances, method):
    n = len(distances)
    square = {i: dict(enumerate(row)) for i, row in enumerate((distances**2).tolist())}
    size = [1] * n
    heap = [(square[i][j], i, j) for i in range(n) for j in range(i)]
    heapify(heap)
    out = []
    while len(square) > 1:
        if len(heap) > len(square) ** 2:
            heap = [e for e in heap if e[1] in square and e[2] in square]
            heapify(heap)
        s, a, b = heappop(heap)
        if not (a in square and b in square):
            continue
        from_a, from_b = square.pop(a), square.pop(b)
        w = size[a] / (size[a] + size[b]) if method == "centroid" else 0.5
        new, row = len(size), {}
        for k in square:
            value = max(w * from_a[k] + (1 - w) * from_b[k] - w * (1 - w) * s, 0.0)
            row[k] = square[k][new] = value
            heappush(heap, (value, new, k))
        square[new] = row
        size.append(size[a] + size[b])
        out.append([a, b, math.sqrt(s), size[new]])
    return out
