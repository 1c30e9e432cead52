import numpy as np

from .. import wrong_linkages as wrong
from .checks import key
from .solution import generic_linkage

wrong.add_common_mistakes(key)


@key.mistake(
    "sorted the merges by height",
    caught_by="many inversions",
    hint="You sort the merges, as for the chain. Here heights can fall, so keep the merge order.",
)
def sorted_by_height(distances, method):
    return wrong.numbered(wrong.by_height(wrong.greedy_merges(distances, method)))


@key.mistake(
    "sorted the finished rows",
    caught_by="many inversions",
    hint="You sort the rows at the end, which puts a cluster ahead of its parts. Leave them be.",
)
def sorted_rows(distances, method):
    return np.array(wrong.by_height(generic_linkage(distances, method)))


@key.mistake(
    "flattened the inversions",
    caught_by="many inversions",
    hint="You never let a height fall. Report each merge at its own distance, even if it is lower.",
)
def rising_heights(distances, method):
    linkage = generic_linkage(distances, method)
    linkage[:, 2] = np.maximum.accumulate(linkage[:, 2])
    return linkage


@key.mistake(
    "used the nearest-neighbour chain",
    caught_by="clusters of unequal size",
    hint="You merge mutual nearest neighbours. For these methods, only a closest pair is safe.",
)
def uses_chain(distances, method):
    return wrong.numbered(wrong.by_height(wrong.chain_merges(distances, method)))


@key.mistake(
    "applied the formulas to unsquared distances",
    caught_by="clusters of unequal size",
    hint="You update plain distances. Both formulas hold for the squares.",
)
def unsquared(distances, method):
    return generic_linkage(np.sqrt(distances), method) ** [1, 1, 2, 1]


@key.mistake(
    "returned squared heights",
    caught_by="two points",
    hint="Your heights are the squares of the right ones. Take the root at the end.",
)
def squared_heights(distances, method):
    return generic_linkage(distances, method) ** [1, 1, 2, 1]


@key.mistake(
    "weighted the median by size",
    caught_by="clusters of unequal size",
    hint="Your median is the centroid method. Its new centre should be midway, whatever the sizes.",
)
def median_as_centroid(distances, method):
    return generic_linkage(distances, "centroid")


@key.mistake(
    "left the sizes out of the centroid",
    caught_by="clusters of unequal size",
    hint="Your centroid is the median method. The new centre lies nearer the larger cluster.",
)
def centroid_as_median(distances, method):
    return generic_linkage(distances, "median")
