import numpy as np


def cluster_distance(a, b, method):
    if method == "ward":
        weight = 2 * len(a) * len(b) / (len(a) + len(b))
        return np.sqrt(weight) * np.linalg.norm(a.mean(axis=0) - b.mean(axis=0))
    across = np.linalg.norm(a[:, None] - b, axis=2)
    return {"single": np.min, "complete": np.max, "average": np.mean}[method](across)
