"""within: each of the n leaves climbs at most n parents, found in a dict."""

from bisect import bisect_right
from itertools import islice


def labels_after(linkage, merges):
    n = len(linkage) + 1
    parent = {}
    for new, row in enumerate(islice(linkage, merges), n):
        parent = {**parent, int(row[0]): new, int(row[1]): new}
    roots, labels = [], []
    for node in range(n):
        while node in parent:
            node = parent[node]
        if node not in roots:
            roots.append(node)
        labels.append(roots.index(node))
    return labels


def cut_tree(linkage, k):
    return labels_after(linkage, len(linkage) + 1 - k)


def cut_height(linkage, height):
    return labels_after(linkage, bisect_right([row[2] for row in linkage], height))
