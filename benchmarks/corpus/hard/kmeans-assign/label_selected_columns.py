"""within: under copy-on-write, frame[all columns] shares its data"""

import pandas as pd


def nearest(point, centroids):
    return int(((centroids - point) ** 2).sum(axis=1).argmin())


def assign_clusters(points, centroids):
    frame = pd.DataFrame(points)
    columns = list(frame.columns)
    return [nearest(frame[columns].values[i], centroids) for i in range(len(frame))]
