"""exceeds: setting a new index copies the whole series"""

import pandas as pd


def nearest(point, centroids):
    return int(((centroids - point) ** 2).sum(axis=1).argmin())


def assign_clusters(points, centroids):
    labels = pd.Series(dtype=int)
    for i, point in enumerate(points):
        labels.loc[i] = nearest(point, centroids)  # costly
    return labels.to_numpy()
