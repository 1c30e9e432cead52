"""within: the matrix product is n by n by k, and the number of clusters k is fixed."""

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist


def silhouette_score(points, labels):
    own = pd.get_dummies(labels).to_numpy(dtype=bool)
    counts = own.sum(axis=0)
    totals = cdist(points, points) @ own.astype(float)
    peers = own @ counts - 1
    a = totals[own] / np.maximum(peers, 1)
    b = np.ma.masked_array(totals / counts, mask=own).min(axis=1).filled()
    larger = np.maximum(a, b)
    s = np.divide(b - a, larger, out=np.zeros(len(a)), where=(peers > 0) & (larger > 0))
    return float(s.mean())
