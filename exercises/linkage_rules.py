"""What is true of every linkage, whatever its method."""

import numpy as np

from grader import Numbers, Wrong


def linkage_form(distances):
    return Numbers((len(distances) - 1, 4))


def smaller_id_first(linkage):
    return np.column_stack([np.sort(linkage[:, :2], axis=1), linkage[:, 2:]])


def is_a_tree(answer):
    n = len(answer) + 1
    sizes = dict.fromkeys(range(n), 1)
    for row, (a, b, _, size) in enumerate(answer.tolist()):
        if a == b:
            raise Wrong(f"Row {row} joins cluster {a:g} to itself.")
        for cluster in (a, b):
            if cluster not in sizes:
                merged = cluster in range(n + row)
                why = (
                    "an earlier row has already merged" if merged else "does not exist at that row"
                )
                raise Wrong(f"Row {row} joins cluster {cluster:g}, which {why}.")
        sizes[n + row] = sizes.pop(a) + sizes.pop(b)
        if size != sizes[n + row]:
            raise Wrong(
                f"Row {row} gives the size {size:g}, but clusters {a:g} and {b:g} hold "
                f"{sizes[n + row]} points."
            )


def heights_never_fall(answer, distances):
    heights = answer[:, 2]
    falls = np.flatnonzero(np.diff(heights) < -1e-6 * distances.max())
    if falls.size:
        row = falls[0] + 1
        raise Wrong(
            f"Row {row} is at {heights[row]:.7g}, below row {row - 1} at {heights[row - 1]:.7g}."
        )


def pairs_join_at_their_distance(answer, distances):
    is_a_tree(answer)
    tolerance = 1e-6 * distances.max()
    for row in np.flatnonzero(answer[:, 3] == 2):
        a, b = answer[row, :2].astype(int)
        if abs(answer[row, 2] - distances[a, b]) > tolerance:
            raise Wrong(
                f"Row {row} joins points {a} and {b} at {answer[row, 2]:.7g}, but they are "
                f"{distances[a, b]:.7g} apart."
            )


def starts_with_the_closest_points(answer, distances):
    height = answer[0, 2]
    apart = ~np.eye(len(distances), dtype=bool)
    least = distances.min(where=apart, initial=np.inf)
    if abs(height - least) > 1e-6 * distances.max():
        raise Wrong(f"Row 0 is at {height:.7g}, but the closest two points are {least:.7g} apart.")
