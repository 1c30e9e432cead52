import numpy as np


def silhouette_score(points, labels):
    scores = np.zeros(len(points))
    for i, own in enumerate(labels):
        if (labels == own).sum() > 1:
            row = np.linalg.norm(points[:, None] - points, axis=2)[i]  # costly
            a = row[labels == own].sum() / ((labels == own).sum() - 1)
            b = min(row[labels == other].mean() for other in set(labels) - {own})
            scores[i] = (b - a) / max(a, b) if a != b else 0
    return scores.mean()
