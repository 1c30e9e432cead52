"""What is true of any centroids that were picked from among the points."""

import numpy as np

from grader import Wrong

from .point_sets import scale_of


def rows_picked(answers, points):
    """For each centroid of each answer, the first row of `points` that it is a copy of."""
    mismatch = np.abs(np.array(answers)[:, :, None] - points).max(axis=3)
    for run, j in np.argwhere(mismatch.min(axis=2) > 1e-6 * scale_of(points)):
        raise Wrong(f"Centroid {j}, {answers[run][j].tolist()}, is not one of the points.")
    return mismatch.argmin(axis=2).tolist()


def are_different_points(answer, points):
    (rows,) = rows_picked([answer], points)
    for j, row in enumerate(rows):
        if row in rows[:j]:
            raise Wrong(
                f"Centroids {rows.index(row)} and {j} are both {points[row].tolist()}. A point "
                "that lies on a chosen centroid is at distance 0, so it has no chance."
            )
