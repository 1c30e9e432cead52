"""within: each of at most n merges copies at most n members into a new set."""


def _labels(linkage, steps):
    n = len(linkage) + 1
    forest = {i: frozenset({i}) for i in range(n)}
    for t in range(steps):
        a, b = int(linkage[t][0]), int(linkage[t][1])
        forest = {**forest, n + t: forest[a] | forest[b]}
        del forest[a], forest[b]
    groups = list(forest.values())
    return [next(g for g, group in enumerate(groups) if i in group) for i in range(n)]


def cut_tree(linkage, k):
    return _labels(linkage, len(linkage) + 1 - k)


def cut_height(linkage, height):
    return _labels(linkage, sum(1 for row in linkage if row[2] <= height))
