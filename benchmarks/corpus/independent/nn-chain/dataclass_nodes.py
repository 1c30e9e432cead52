"""within: each node keeps a dict of its distances, scanned or edited O(n) times in all."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(eq=False)
class Node:
    height: float = 0.0
    size: int = 1
    children: tuple = ()
    number: int = -1
    gaps: dict = field(default_factory=dict, repr=False)

    def closest(self, favourite: Node | None) -> Node:
        other = min(self.gaps, key=self.gaps.get)
        if favourite is not None and self.gaps[favourite] <= self.gaps[other]:
            return favourite
        return other


def join(p: Node, q: Node, method: str) -> Node:
    gap = p.gaps.pop(q)
    del q.gaps[p]
    parent = Node(max(gap, p.height, q.height), p.size + q.size, (p, q))
    for r in p.gaps:
        x, y = r.gaps.pop(p), r.gaps.pop(q)
        match method:
            case "single":
                z = min(x, y)
            case "complete":
                z = max(x, y)
            case "average":
                z = (p.size * x + q.size * y) / parent.size
            case _:
                z = (p.size + r.size) * x * x + (q.size + r.size) * y * y - r.size * gap * gap
                z = (max(z, 0.0) / (parent.size + r.size)) ** 0.5
        r.gaps[parent] = parent.gaps[r] = z
    p.gaps.clear()
    q.gaps.clear()
    return parent


def nn_chain(distances, method):
    leaves = [Node(number=i) for i in range(len(distances))]
    for leaf, row in zip(leaves, distances.tolist()):
        leaf.gaps = {other: x for other, x in zip(leaves, row) if other is not leaf}
    inner, path = [], [leaves[0]]
    while path[-1].gaps:
        before = path[-2] if len(path) > 1 else None
        following = path[-1].closest(before)
        if following is before:
            inner.append(join(path.pop(), path.pop(), method))
            path = path or [inner[-1]]
        else:
            path.append(following)
    inner.sort(key=lambda node: node.height)
    for number, node in enumerate(inner, len(leaves)):
        node.number = number
    return [(v.children[0].number, v.children[1].number, v.height, v.size) for v in inner]
