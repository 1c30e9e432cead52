"""within: O(n^2) heap entries in all, each pushed and popped at most once."""

import heapq


def new_distance(x, y, h, p, q, s, method):
    if method == "ward":
        top = (p + s) * x * x + (q + s) * y * y - s * h * h
        return max(top / (p + q + s), 0.0) ** 0.5
    elif method == "average":
        return (p * x + q * y) / (p + q)
    elif method == "complete":
        return x if x > y else y
    return x if x < y else y


def number_clusters(merges, n):
    owner = list(range(n))
    out = []
    for a, b, h in sorted(merges, key=lambda m: m[2]):
        pair = (owner[a], owner[b])
        fresh = n + len(out)
        owner = [fresh if o in pair else o for o in owner]
        out.append((min(pair), max(pair), h, owner.count(fresh)))
    return out


def nn_chain(distances, method):
    n = len(distances)
    dist = {i: dict(enumerate(row)) for i, row in enumerate(distances.tolist())}
    heaps = {}
    for i in range(n):
        heaps[i] = [(d, j) for j, d in dist[i].items() if j != i]
        heapq.heapify(heaps[i])
    size = {i: 1 for i in range(n)}
    leaf = list(range(n))
    chain, merges = [], []
    while len(size) > 1:
        if not chain:
            chain.append(next(iter(size)))
        a = chain[-1]
        while heaps[a][0][1] not in size:
            heapq.heappop(heaps[a])
        d, b = heaps[a][0]
        if len(chain) == 1 or d < dist[a][chain[-2]]:
            chain.append(b)
            continue
        a, b = chain.pop(), chain.pop()
        p, q, c = size.pop(a), size.pop(b), len(leaf)
        leaf.append(leaf[a])
        dist[c], heaps[c] = {}, []
        for k, s in size.items():
            v = new_distance(dist[k].pop(a), dist[k].pop(b), d, p, q, s, method)
            dist[k][c] = dist[c][k] = v
            heapq.heappush(heaps[k], (v, c))
            heapq.heappush(heaps[c], (v, k))
        size[c] = p + q
        del heaps[a], heaps[b], dist[a], dist[b]
        merges.append((leaf[a], leaf[b], d))
    return number_clusters(merges, n)
