"""within: O(n) sorts of one row, and O(n) insertions into sorted lists."""

from bisect import bisect_left, insort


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


class SortedSet:
    def __init__(self, items):
        self.items = sorted(items)

    def __iter__(self):
        yield from self.items

    def __contains__(self, x):
        at = bisect_left(self.items, x)
        return at < len(self.items) and self.items[at] == x

    def discard(self, x):
        if x in self:
            del self.items[bisect_left(self.items, x)]


def nn_chain(distances, method):
    table = [list(map(float, r)) for r in distances]
    n = len(table)
    alive, weight = SortedSet(range(n)), [1] * n
    chain, done = [], []
    while len(done) < n - 1:
        chain = chain or alive.items[:1]
        a = chain[-1]
        prev = chain[-2] if chain[1:] else -1
        h, _, b = sorted((table[a][k], k != prev, k) for k in range(n) if k in alive and k != a)[0]
        if b == prev:
            del chain[-2:]
            alive.discard(a)
            for k in alive:
                if k != b:
                    v = new_distance(
                        table[a][k], table[b][k], h, weight[a], weight[b], weight[k], method
                    )
                    table[b][k] = table[k][b] = v
            weight[b] += weight[a]
            insort(done, (h, len(done), a, b))
        else:
            chain.append(b)
    return number_clusters([(a, b, h) for h, _, a, b in done], n)
