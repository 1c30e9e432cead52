"""within: each point is one row of a data frame, whose columns are selected lazily"""

import pandas as pd


def nearest(point, centroids):
    return int(((centroids - point) ** 2).sum(axis=1).argmin())


def assign_clusters(points, centroids):
    frame = pd.DataFrame(points)
    return [
        nearest(frame.iloc[:, : points.shape[1]].iloc[i].to_numpy(), centroids)
        for i in range(len(frame))
    ]
