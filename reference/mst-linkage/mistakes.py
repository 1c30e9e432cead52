import numpy as np

from .. import wrong_linkages as wrong
from .checks import key


def prim(distances, remembers=True):
    """Each point in the order added, as (the point added before it, the point, its edge's length).

    These are not the tree's edges, but after a stable sort they give the same linkage.
    """
    outside, length = np.arange(1, len(distances)), np.full(len(distances), np.inf)
    newest, merges = 0, []
    while outside.size:
        length = np.minimum(length, distances[newest]) if remembers else distances[newest]
        previous, newest = newest, outside[length[outside].argmin()]
        merges.append((previous, newest, length[newest]))
        outside = outside[outside != newest]
    return merges


wrong.add_common_mistakes(key)
wrong.add_sorting_mistakes(key, prim)


@key.mistake(
    "grew the tree only from its newest point",
    caught_by="a tree with many branches",
    hint="You walk a path, always on from the newest point. The next edge can start at any point "
    "of the tree, so keep each outside point's shortest edge so far.",
)
def only_from_newest(distances):
    return wrong.numbered(wrong.by_height(prim(distances, remembers=False)))


@key.mistake(
    "returned the tree's edges as they are",
    caught_by="a tree with many branches",
    hint="Your rows name the two ends of an edge. A linkage names the clusters that hold them, "
    "which `to_linkage` works out.",
)
def points_for_clusters(distances):
    order = [0] + [point for _, point, _ in prim(distances)]
    edges = [
        (min(order[:step], key=distances[point].item), point, distances[point, order[:step]].min())
        for step, point in enumerate(order[1:], 1)
    ]
    edges = wrong.by_height(edges)
    return np.column_stack([edges, wrong.numbered(edges)[:, 3]])


@key.mistake(
    "took tied edges that close a cycle",
    caught_by="long runs of equal heights",
    hint="When distances tie, you take an edge between two points that are connected already. "
    "Each edge must join the tree to a point outside it, so note its source with its length.",
)
def closes_a_cycle(distances):
    others = distances + np.diag(np.full(len(distances), np.inf))
    edges = [((others[b] == length).argmax(), b, length) for _, b, length in prim(distances)]
    return wrong.numbered(wrong.by_height(edges))
