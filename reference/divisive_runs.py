"""Judging a partition by DIANA, where tied choices can lead to many right answers.

A part is never wider than its whole, so the order of the splits needs no search. A partition is
right if it can be reached by splitting only clusters that are as wide as any of its own.
"""

import numpy as np

from grader import Wrong

from ..exercises.partitions import braced, clusters_of, has_k_clusters


def some_diana_run(answer, distances, k):
    has_k_clusters(answer, k)
    tolerance = 1e-6 * distances.max()

    def diameter(points):
        return distances[np.ix_(points, points)].max()

    widest = max(clusters_of(answer), key=diameter)
    widest_diameter, objections = diameter(widest), {}

    def objection(points):
        """Why no run divides these points as the answer does; "" if one does."""
        known = points.tobytes()
        if known not in objections:
            objections[known] = "" if len(set(answer[points])) == 1 else objection_to_split(points)
        return objections[known]

    def objection_to_split(points):
        if diameter(points) < widest_diameter - tolerance:
            return (
                f"You split {braced(points)}, of diameter {diameter(points):.7g}, but leave "
                f"{braced(widest)} whole, which is wider, at {widest_diameter:.7g}."
            )
        deeper = here = ""
        for group in splinter_groups(distances[np.ix_(points, points)], tolerance):
            left, right = points[group], points[~group]
            if across := set(answer[left]) & set(answer[right]):
                a, b = (part[answer[part] == min(across)][0] for part in (left, right))
                here = here or (
                    f"DIANA splits {braced(left)} from {braced(right)}, but you give points {a} "
                    f"and {b} the same label."
                )
            elif not (deeper := objection(left) or objection(right)):
                return ""
        return deeper or here

    if reason := objection(np.arange(len(answer))):
        raise Wrong(f"{reason} No way of breaking ties leads to your clusters.")


def splinter_groups(distances, tolerance):
    """Every group that can break away, as a mask. With t points tied, there may be 2^t."""
    n, totals = len(distances), distances.sum(axis=1)

    def best(scores):
        return np.flatnonzero(scores >= scores.max() - tolerance)

    pending, seen = [np.arange(n) == first for first in best(totals / (n - 1))], set()
    while pending:
        group = pending.pop()
        if group.tobytes() in seen:
            continue
        seen.add(group.tobytes())
        size, to_group = group.sum(), distances[group].sum(axis=0)
        if size == n - 1:
            yield group
            continue
        excess = np.where(group, -np.inf, (totals - to_group) / (n - size - 1) - to_group / size)
        # Rounding can put an excess of 0 on either side, so there both stopping and moving will do.
        if excess.max() <= tolerance:
            yield group
        if excess.max() > -tolerance:
            pending += [group | (np.arange(n) == mover) for mover in best(excess)]
