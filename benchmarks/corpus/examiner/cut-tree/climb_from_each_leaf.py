"""within: each of n leaves climbs at most n parents."""


def _labels(linkage, merges):
    n = len(linkage) + 1
    parent = {int(c): n + t for t in range(merges) for c in linkage[t][:2]}
    tops = []
    for leaf in range(n):
        path = [leaf]
        while path[-1] in parent:
            path.append(parent[path[-1]])
        tops.append(path[-1])
    names = sorted(set(tops))
    return [names.index(t) for t in tops]


def cut_tree(linkage, k):
    return _labels(linkage, len(linkage) + 1 - k)


def cut_height(linkage, height):
    return _labels(linkage, sum(1 for row in linkage if row[2] <= height))
