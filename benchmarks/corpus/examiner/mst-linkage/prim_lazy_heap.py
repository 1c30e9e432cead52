"""within: Prim with a lazy heap of at most n^2 edges."""

from heapq import heappop, heappush


def number_clusters(merges, n):
    owner = list(range(n))
    out = []
    for a, b, h in sorted(merges, key=lambda m: m[2]):
        pair = (owner[a], owner[b])
        fresh = n + len(out)
        owner = [fresh if o in pair else o for o in owner]
        out.append((min(pair), max(pair), h, owner.count(fresh)))
    return out


def mst_linkage(distances):
    n = len(distances)
    outside, frontier, edges = set(range(n)), [(0.0, 0, None)], []
    while outside:
        w, v, source = heappop(frontier)
        if v in outside:
            outside = outside - {v}
            if source is not None:
                edges.append((source, v, w))
            for u in outside:
                heappush(frontier, (float(distances[v, u]), u, v))
    return number_clusters(edges, n)
