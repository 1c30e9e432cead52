from grader import Labels, Task, Wrong

from .. import partitions
from ..point_sets import floats
from ..sketches import cut_panels
from ..trees import LARGE_CUTS, small_cuts


def a_label_for_each_point(linkage):
    return Labels((len(linkage) + 1,))


OPTIONS = {"returns": a_label_for_each_point, "canonical": partitions.as_text, "draw": cut_panels}
by_count = Task("cut_tree(linkage, k)", **OPTIONS)
by_height = Task("cut_height(linkage, height)", **OPTIONS)

TREE = floats([[0, 3, 1, 2], [1, 4, 2, 2], [2, 5, 4, 3], [6, 7, 7, 5]])

by_count.example("five points, three clusters", linkage=TREE, k=3, expect=[0, 1, 2, 0, 1])
by_count.example("five points, two clusters", linkage=TREE, k=2, expect=[0, 1, 0, 0, 1])
by_height.example("a cut between two merges", linkage=TREE, height=1.5, expect=[0, 1, 2, 0, 3])
by_height.example(
    "a cut through a merge",
    linkage=TREE,
    height=4.0,
    expect=[0, 1, 0, 0, 1],
    hint="A merge at exactly `height` is made.",
)


def merged_points_stay_together(answer, linkage, k):
    for row, (a, b, _, size) in enumerate(linkage.astype(int).tolist()):
        is_made = row < len(answer) - k
        if size == 2 and (answer[a] == answer[b]) != is_made:
            raise Wrong(
                f"Row {row} joins points {a} and {b} {'below' if is_made else 'above'} the cut, "
                f"but their labels are {answer[a]} and {answer[b]}."
            )


for task in (by_count, by_height):
    task.invariant("each merge leaves one cluster fewer", inputs=small_cuts(), examples=15)(
        partitions.has_k_clusters
    )
    task.invariant("two points join only below the cut", inputs=small_cuts(), examples=15)(
        merged_points_stay_together
    )
    task.scales(at_most="n^2", inputs=LARGE_CUTS)
