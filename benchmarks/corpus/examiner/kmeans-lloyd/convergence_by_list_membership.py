"""exceeds: the convergence test looks each point up in its cluster's old member list."""

import numpy as np


def kmeans(points, centroids, max_iter):
    C = centroids.copy()

    def assign():
        return np.linalg.norm(points[:, None] - C, axis=2).argmin(axis=1)

    labels = assign()
    for _ in range(max_iter):
        members = [np.flatnonzero(labels == j).tolist() for j in range(len(C))]
        for j, m in enumerate(members):
            if m:
                C[j] = points[m].mean(axis=0)
        labels = assign()
        moved = sum(i not in members[j] for i, j in enumerate(labels.tolist()))  # costly
        if moved == 0:
            break
    return C, labels
