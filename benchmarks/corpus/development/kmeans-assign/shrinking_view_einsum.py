"""within: slicing off the next batch makes a view of the rest, not a copy."""

import numpy as np


def batches(rest, size=4):
    while len(rest):
        head, rest = rest[:size], rest[size:]
        yield head


def assign_clusters(points, centroids):
    labels = []
    for batch in batches(points):
        diff = batch[:, None, :] - centroids[None, :, :]
        labels += np.einsum("ikd,ikd->ik", diff, diff).argmin(axis=1).tolist()
    return labels
