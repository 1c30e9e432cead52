"""within: each cluster sorts its row once, and a stale entry is popped off the end only once."""

import bisect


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
    older = [dict(enumerate(row[:i])) for i, row in enumerate(distances.tolist())]
    queues = [sorted(((x, j) for j, x in row.items()), reverse=True) for row in older]
    live = list(range(n))
    size = [1] * n
    result = []

    def is_live(c):
        at = bisect.bisect_left(live, c)
        return at < len(live) and live[at] == c

    def between(a, b):
        return older[a][b] if a > b else older[b][a]

    for new in range(n, 2 * n - 1):
        offers = []
        for c in live:
            queue = queues[c]
            while queue and not is_live(queue[-1][1]):
                queue.pop()
            if queue:
                offers.append(queue[-1] + (c,))
        h, a, b = min(offers)
        del live[bisect.bisect_left(live, a)]
        del live[bisect.bisect_left(live, b)]
        row = {
            k: combine(between(a, k), between(b, k), h, size[a], size[b], size[k], method)
            for k in live
        }
        older.append(row)
        queues.append(sorted(((x, k) for k, x in row.items()), reverse=True))
        size.append(size[a] + size[b])
        bisect.insort(live, new)
        result.append([a, b, max(h, result[-1][2]) if result else h, size[new]])
    return result
