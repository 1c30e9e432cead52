import numpy as np

from .. import wrong_linkages as wrong
from .checks import key
from .solution import naive_linkage

wrong.add_common_mistakes(key)
wrong.add_average_and_ward_mistakes(key)


@key.mistake(
    "gave the new cluster no id of its own",
    caught_by="clusters of unequal size",
    hint="Your rows name a merged cluster by one of its points. Row i makes the cluster n + i.",
)
def keeps_old_ids(distances, method):
    merges = wrong.greedy_merges(distances, method)
    return np.column_stack([merges, wrong.numbered(merges)[:, 3]])


@key.mistake(
    "used the distance between the means for Ward",
    caught_by="clusters of unequal size",
    hint="Your Ward distance is just the gap between the means. Weight it by the two sizes.",
)
def ward_without_sizes(distances, method):
    return wrong.numbered(wrong.greedy_merges(distances, method.replace("ward", "centroid")))


@key.mistake(
    "left the 2 out of Ward's height",
    caught_by="two points",
    hint="Your Ward heights are too small by √2. Two single points merge at their plain distance.",
)
def ward_without_two(distances, method):
    return naive_linkage(distances, method) / [1, 1, 2**0.5 if method == "ward" else 1, 1]
