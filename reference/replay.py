"""Judging a linkage by replaying it, since under ties many dendrograms are right."""

import numpy as np

from grader import Wrong

from ..exercises.linkage_rules import is_a_tree


def merged_row(method, d_ik, d_jk, d_ij, n_i, n_j, n_k):
    """The distances from i∪j to every cluster k."""
    n = n_i + n_j
    if method == "single":
        return np.minimum(d_ik, d_jk)
    if method == "complete":
        return np.maximum(d_ik, d_jk)
    if method == "average":
        return (n_i * d_ik + n_j * d_jk) / n
    if method == "ward":
        squared = ((n_i + n_k) * d_ik**2 + (n_j + n_k) * d_jk**2 - n_k * d_ij**2) / (n + n_k)
    elif method == "centroid":
        squared = (n_i * d_ik**2 + n_j * d_jk**2) / n - n_i * n_j * d_ij**2 / n**2
    else:
        squared = (d_ik**2 + d_jk**2) / 2 - d_ij**2 / 4
    return np.sqrt(np.maximum(squared, 0))


def replay(answer, distances, method="single"):
    """Each row must join a closest pair of the clusters that exist then, at their distance.

    To stay quadratic, a pair is examined when one of the two is merged away: it must not be
    closer than the highest merge made while both existed.
    """
    is_a_tree(answer)
    n, tolerance = len(distances), 1e-6 * distances.max()
    d, sizes = distances.copy(), np.ones(n)
    cluster_in, slot_of = np.arange(n), list(range(n))
    # The highest merge since each slot's cluster was made; -inf once the slot is empty.
    highest, merged_at = np.zeros(n), []
    for row, (a, b, height, _) in enumerate(answer.tolist()):
        i, j = slot_of[int(a)], slot_of[int(b)]
        merged_at.append(d[i, j])
        if abs(height - d[i, j]) > tolerance:
            raise Wrong(
                f"Row {row} joins {a:g} and {b:g} at {height:.7g}, but their {method} distance "
                f"is {d[i, j]:.7g}."
            )
        np.maximum(highest, d[i, j], out=highest, where=highest >= 0)
        for slot in (i, j):
            passed_over = d[slot] < np.minimum(highest, highest[slot]) - tolerance
            passed_over[slot] = False
            if passed_over.any():
                other = np.flatnonzero(passed_over)[d[slot, passed_over].argmin()]
                pair = sorted(cluster_in[[slot, other]])
                raise _closer_pair(answer, merged_at, pair, d[slot, other], tolerance)
        d[i] = d[:, i] = merged_row(method, d[i], d[j], d[i, j], sizes[i], sizes[j], sizes)
        sizes[i] += sizes[j]
        highest[i], highest[j] = 0, -np.inf
        cluster_in[i] = n + row
        slot_of.append(i)


def _closer_pair(answer, merged_at, pair, distance, tolerance):
    both_exist_from = max(0, pair[1] - len(answer))
    rows = range(both_exist_from, len(merged_at))
    row = next(row for row in rows if distance < merged_at[row] - tolerance)
    a, b, height, _ = answer[row]
    return Wrong(
        f"Row {row} joins {a:g} and {b:g} at {height:.7g}, but {pair[0]} and {pair[1]} are "
        f"closer, at {distance:.7g}."
    )
