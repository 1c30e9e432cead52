"""within: the cross join has n times k rows and is sorted twice at most, which is n log n."""

import numpy as np
import pandas as pd


def assign_clusters(points, centroids):
    left = pd.DataFrame({"point": range(len(points))})
    right = pd.DataFrame({"centre": range(len(centroids))})
    pairs = left.merge(right, how="cross")
    offsets = points[pairs["point"].to_numpy()] - centroids[pairs["centre"].to_numpy()]
    pairs["gap"] = np.square(offsets).sum(axis=1)
    best = pairs.sort_values("gap").drop_duplicates("point").sort_values("point")
    return best["centre"].to_numpy()
