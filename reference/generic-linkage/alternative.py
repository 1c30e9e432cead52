import heapq


def generic_linkage(distances, method):
    """A heap of all pairs, from which those of merged clusters are dropped as they come up."""
    n = len(distances)
    squares = {a: dict(enumerate(row)) for a, row in enumerate((distances**2).tolist())}
    heap = sorted((squares[a][b], -a, -b) for a in range(n) for b in range(a))
    size, rows = [1] * n, []
    while len(squares) > 1:
        between, a, b = map(abs, heapq.heappop(heap))
        if a not in squares or b not in squares:
            continue
        from_a, from_b, new = squares.pop(a), squares.pop(b), len(size)
        p, q = (size[a], size[b]) if method == "centroid" else (1, 1)
        from_new = {}
        for k in squares:
            square = (p * from_a[k] + q * from_b[k] - p * q * between / (p + q)) / (p + q)
            from_new[k] = squares[k][new] = square
            heapq.heappush(heap, (square, -new, -k))
        squares[new] = from_new
        size.append(size[a] + size[b])
        rows.append([a, b, between**0.5, size[new]])
    return rows
