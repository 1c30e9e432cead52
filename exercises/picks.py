"""What is true of any centroids that were picked from among the points."""

import numpy as np

from grader import Wrong

from .point_sets import scale_of


def rows_picked(answer, points):
    """For each centroid, the first row of `points` that it is a copy of."""
    rows, tolerance = [], 1e-6 * scale_of(points)
    for centroid in answer:
        mismatch = np.abs(points - centroid).max(axis=1)
        if mismatch.min() > tolerance:
            raise Wrong(f"Centroid {len(rows)}, {centroid.tolist()}, is not one of the points.")
        rows.append(int(mismatch.argmin()))
    return rows


def are_different_points(answer, points):
    rows = rows_picked(answer, points)
    for j, row in enumerate(rows):
        if row in rows[:j]:
            raise Wrong(
                f"Centroids {rows.index(row)} and {j} are both {points[row].tolist()}. A point "
                "that lies on a chosen centroid is at distance 0, so it has no chance."
            )
