"""exceeds: each label shifts all the others"""


def nearest(point, centroids):
    return int(((centroids - point) ** 2).sum(axis=1).argmin())


def assign_clusters(points, centroids):
    labels = []
    for point in points[::-1]:
        labels[:0] = [nearest(point, centroids)]  # costly
    return labels
