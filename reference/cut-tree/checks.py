import numpy as np
from hypothesis import strategies as st

from grader import Key, Wrong

from ...exercises.partitions import parted_pair
from ...exercises.point_sets import HUGE, floats
from ...exercises.trees import random_tree
from .solution import cut_height, cut_tree


def same_partition(answer, expected):
    if pair := parted_pair(expected, answer):
        raise Wrong(f"Points {pair[0]} and {pair[1]} merge below the cut, but their labels differ.")
    if pair := parted_pair(answer, expected):
        raise Wrong(f"Points {pair[0]} and {pair[1]} share a label, but merge only above the cut.")


def tree(heights, seed, lopsided=False):
    linkage = random_tree(len(heights) + 1, np.random.default_rng(seed), lopsided)
    linkage[:, 2] = heights
    return linkage


by_count = Key(cut_tree, accepts=same_partition)
by_height = Key(cut_height, accepts=same_partition)

RISING = np.arange(1.0, 16)
TIED = [1, 1, 2, 2, 2, 2, 2, 3, 3]
INVERTED = floats(
    [[0, 4, 5, 2], [1, 7, 4, 3], [2, 8, 3, 4], [3, 6, 6, 2], [5, 10, 5.5, 3], [9, 11, 9, 7]]
)
DEEP = tree(np.arange(1.0, 70), seed=4, lopsided=True)
WIDE = tree(np.arange(1.0, 340), seed=5)
DEEP_HINT = "A merge moves all the points of both clusters, however deep they lie."
WIDE_HINT = "Ids and labels can be large, and each cluster needs a label of its own."

by_count.case("two points", linkage=tree([5], 1), k=1, hint="One row means two points.")
by_count.case("one cluster", linkage=tree(RISING, 1), k=1, hint="Every row is merged.")
by_count.case("every point alone", linkage=tree(RISING, 2), k=16, hint="No row is merged.")
by_count.case(
    "a cut among equal heights",
    linkage=tree(TIED, 3),
    k=6,
    hint="Count rows. No height separates two merges that tie.",
)
by_count.case(
    "duplicate points",
    linkage=tree([0, 0, 0, 0, 1, 2], 6),
    k=5,
    hint="A merge at height 0 is a row like any other.",
)
by_count.case(
    "heights that fall",
    linkage=INVERTED,
    k=6,
    hint="Take the rows in the order given, whatever their heights.",
)
by_count.case("a deep tree", linkage=DEEP, k=4, hint=DEEP_HINT)
by_count.case("hundreds of clusters", linkage=WIDE, k=300, hint=WIDE_HINT)

by_height.case("two points", linkage=tree([5], 1), height=5.0, hint="One row means two points.")
by_height.case(
    "above every merge", linkage=tree(RISING, 1), height=99.0, hint="Every row is merged."
)
by_height.case("below every merge", linkage=tree(RISING, 2), height=0.5, hint="No row is merged.")
by_height.case(
    "a cut through equal heights",
    linkage=tree(TIED, 3),
    height=2.0,
    hint="Every merge at exactly `height` is made, not only the first.",
)
by_height.case(
    "duplicate points",
    linkage=tree([0, 0, 0, 0, 1, 2], 6),
    height=0.0,
    hint="A height of 0 is a height like any other.",
)
by_height.case(
    "a merge just above the cut",
    linkage=tree([0.1, np.nextafter(0.3, 0), 0.3, np.nextafter(0.3, 1), 0.4], 7),
    height=0.3,
    hint="Compare the heights exactly, with no rounding and no margin.",
)
# The case above catches any margin. On smaller heights, each size of margin would go wrong in its
# own way, and the mistake would not be recognised.
for size, scale in (("large", HUGE), ("small", 1e-9)):
    by_height.case(
        f"very {size} heights",
        linkage=tree(RISING * scale, 8),
        height=9.5 * scale,
        hint="Keep the heights as floats, and compare them as they are.",
    )
by_height.case("a deep tree", linkage=DEEP, height=66.5, hint=DEEP_HINT)
by_height.case("hundreds of clusters", linkage=WIDE, height=40.5, hint=WIDE_HINT)


@st.composite
def cuts(draw, ascending):
    heights = draw(st.lists(st.integers(0, 6), min_size=1, max_size=14))
    return {
        "linkage": tree(sorted(heights) if ascending else heights, draw(st.integers(0, 2**32))),
        "k": draw(st.integers(1, len(heights) + 1)),
        "height": draw(st.integers(0, 13)) / 2,
    }


by_count.agrees_on("the first n - k rows are merged", inputs=cuts(ascending=True), examples=25)
by_count.agrees_on("row order counts, not height", inputs=cuts(ascending=False), examples=25)
by_height.agrees_on("the rows up to the height are merged", inputs=cuts(ascending=True))
