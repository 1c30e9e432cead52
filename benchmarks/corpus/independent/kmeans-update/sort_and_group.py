"""within: one sort by label and one pass over the groups take n log n."""

from itertools import groupby
from operator import itemgetter
from statistics import fmean


def update_centroids(points, labels, centroids):
    result = centroids.tolist()
    tagged = sorted(zip(labels.tolist(), points.tolist()), key=itemgetter(0))
    for label, group in groupby(tagged, key=itemgetter(0)):
        result[label] = [fmean(column) for column in zip(*map(itemgetter(1), group))]
    return result
