import numpy as np

from .checks import by_count, by_height
from .solution import cut_height, cut_tree


def after_rows(linkage, rows):
    """Every point's cluster id, once these rows have been merged in this order."""
    labels = np.arange(len(linkage) + 1)
    for row in rows:
        labels[np.isin(labels, linkage[row, :2])] = len(labels) + row
    return labels


@by_count.mistake(
    "made one merge too few",
    caught_by="one cluster",
    hint="You end with k + 1 clusters. There is one more point than there are rows.",
)
def one_merge_short(linkage, k):
    return after_rows(linkage, range(len(linkage) - k))


@by_count.mistake(
    "made one merge too many",
    caught_by="every point alone",
    hint="You end with k - 1 clusters. Merge the first n - k rows, and stop there.",
)
def one_merge_over(linkage, k):
    return cut_tree(linkage, max(k - 1, 1))


@by_count.mistake(
    "made k merges",
    caught_by="a deep tree",
    hint="You make k merges. Each merge leaves one cluster fewer, so it takes n - k to leave k.",
)
def k_merges(linkage, k):
    return after_rows(linkage, range(min(k, len(linkage))))


@by_count.mistake(
    "turned k into a height",
    caught_by="a cut among equal heights",
    hint="You cut at a height, which cannot part merges that tie. Count rows instead.",
)
def by_threshold(linkage, k):
    made = len(linkage) + 1 - k
    return after_rows(
        linkage, np.flatnonzero(linkage[:, 2] <= linkage[made - 1, 2]) if made else []
    )


@by_count.mistake(
    "sorted the rows by height",
    caught_by="heights that fall",
    hint="You take the lowest merges first. Keep to the order of the rows: heights can fall.",
)
def sorted_rows(linkage, k):
    return after_rows(linkage, np.argsort(linkage[:, 2], kind="stable")[: len(linkage) + 1 - k])


@by_count.mistake(
    "followed each point only one merge up",
    caught_by="a deep tree",
    hint="A point gets the first cluster that it joins. Follow it on, through every later merge.",
)
def one_level_only(linkage, k):
    n = len(linkage) + 1
    parent = np.arange(2 * n - 1)
    parent[linkage[: n - k, :2].astype(int)] = n + np.arange(n - k)[:, None]
    return parent[:n]


@by_height.mistake(
    "left out the merges at the height itself",
    caught_by="a cut through equal heights",
    hint="You stop below `height`. A merge at exactly that height is made too.",
)
def strictly_below(linkage, height):
    return cut_height(linkage, np.nextafter(height, -np.inf))


@by_height.mistake(
    "made the first merge above the height",
    caught_by="below every merge",
    hint="You make one merge too many. Look at a row's height before you merge it.",
)
def stops_too_late(linkage, height):
    return cut_tree(linkage, max(1, np.count_nonzero(linkage[:, 2] > height)))


@by_height.mistake(
    "compared the heights with a margin",
    caught_by="a merge just above the cut",
    hint="You let through merges slightly above `height`. Compare exactly.",
)
def with_margin(linkage, height):
    return cut_height(linkage, height + 1e-12)


@by_height.mistake(
    "turned the heights into whole numbers",
    caught_by="very small heights",
    hint="You turn the whole linkage into integers, which rounds the heights down. Convert only "
    "the ids.",
)
def whole_heights(linkage, height):
    return cut_height(np.floor(linkage), height)
