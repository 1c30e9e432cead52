"""within: one sort by label and one pass over the groups make n log n."""

from itertools import groupby
from math import fsum
from operator import itemgetter


def update_centroids(points, labels, centroids):
    result = centroids.tolist()
    tagged = sorted(zip(labels.tolist(), points.tolist()), key=itemgetter(0))
    for label, group in groupby(tagged, key=itemgetter(0)):
        columns = zip(*map(itemgetter(1), group))
        result[label] = [fsum(column) / len(column) for column in columns]
    return result
