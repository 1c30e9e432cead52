"""Labels as partitions: which points are together matters, and the numbers do not."""

import numpy as np

from grader import Wrong


def braced(points):
    return "{" + ", ".join(map(str, points)) + "}"


def clusters_of(labels):
    """Each cluster's points, ordered by their first."""
    clusters = {}
    for point, label in enumerate(labels.tolist()):
        clusters.setdefault(label, []).append(point)
    return list(clusters.values())


def as_text(labels):
    """The same text for any numbering of one partition."""
    return " ".join(map(braced, clusters_of(labels)))


def has_k_clusters(answer, k):
    if (found := len(np.unique(answer))) != k:
        raise Wrong(f"The number of different labels is {found}; expected {k}.")


def parted_pair(together, other):
    """Two points that share a label in `together` but not in `other`, if there are any."""
    _, firsts, cluster = np.unique(together, return_index=True, return_inverse=True)
    parted = np.flatnonzero(other != other[firsts[cluster]])
    return (firsts[cluster[parted[0]]], parted[0]) if parted.size else None
