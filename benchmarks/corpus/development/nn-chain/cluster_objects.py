"""within: every method of the forest is one pass over the live clusters, called O(n) times."""

from dataclasses import dataclass, field


def combine(x, y, h, p, q, r, method):
    if method == "single":
        return x if x < y else y
    elif method == "complete":
        return x if x > y else y
    elif method == "average":
        return (p * x + q * y) / (p + q)
    else:
        return (((p + r) * x * x + (q + r) * y * y - r * h * h) / (p + q + r)) ** 0.5


def to_linkage(merges, n):
    parent = list(range(2 * n - 1))
    count = [1] * n

    def find(x):
        while parent[x] != x:
            parent[x] = parent[parent[x]]
            x = parent[x]
        return x

    rows = []
    for a, b, height in sorted(merges, key=lambda m: m[2]):
        a, b = find(a), find(b)
        parent[a] = parent[b] = len(count)
        count.append(count[a] + count[b])
        rows.append([a, b, height, count[-1]])
    return rows


@dataclass(eq=False)
class Cluster:
    point: int
    size: int = 1
    links: dict = field(default_factory=dict, repr=False)

    def nearest(self, favourite=None):
        best = min(self.links, key=self.links.__getitem__)
        if favourite is not None and self.links[favourite] <= self.links[best]:
            return favourite
        return best


class Forest:
    def __init__(self, distances, method):
        self.method = method
        self.clusters = [Cluster(i) for i in range(len(distances))]
        for cluster, row in zip(self.clusters, distances.tolist()):
            cluster.links = dict(zip(self.clusters, row))
            del cluster.links[cluster]

    def __len__(self):
        return len(self.clusters)

    def join(self, a, b):
        height = a.links[b]
        self.clusters.remove(a)
        self.clusters.remove(b)
        union = Cluster(a.point, a.size + b.size)
        for other in self.clusters:
            x, y = other.links.pop(a), other.links.pop(b)
            value = combine(x, y, height, a.size, b.size, other.size, self.method)
            union.links[other] = other.links[union] = value
        self.clusters.append(union)
        return a.point, b.point, height


def nn_chain(distances, method):
    forest = Forest(distances, method)
    stack, merges = [], []
    while len(forest) > 1:
        if not stack:
            stack.append(forest.clusters[-1])
        below = stack[-2] if len(stack) > 1 else None
        neighbour = stack[-1].nearest(below)
        if neighbour is below:
            merges.append(forest.join(stack.pop(), stack.pop()))
        else:
            stack.append(neighbour)
    return to_linkage(merges, len(distances))
