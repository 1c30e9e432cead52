"""within: one sort and one pass of d-length additions."""

import itertools
import operator
from functools import reduce


def update_centroids(points, labels, centroids):
    result = [tuple(c) for c in centroids]
    order = sorted(range(len(points)), key=labels.__getitem__)
    for label, run in itertools.groupby(order, key=labels.__getitem__):
        rows = [points[i, :] for i in run]
        result[label] = tuple(reduce(operator.add, rows) / len(rows))
    return result
