"""within: the cross join has n times k rows, and sorting it adds only a logarithm."""

import numpy as np
import pandas as pd


def assign_clusters(points, centroids):
    left = pd.DataFrame({"point": range(len(points))})
    right = pd.DataFrame({"centre": range(len(centroids))})
    pairs = left.merge(right, how="cross")
    offsets = points[pairs["point"].to_numpy()] - centroids[pairs["centre"].to_numpy()]
    pairs["gap"] = np.linalg.norm(offsets, axis=1)
    best = pairs.sort_values(["point", "gap"]).drop_duplicates("point")
    return best["centre"].to_numpy()
