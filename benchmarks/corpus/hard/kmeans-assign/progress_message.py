"""exceeds: all labels so far are formatted for each point"""


def nearest(point, centroids):
    return int(((centroids - point) ** 2).sum(axis=1).argmin())


def assign_clusters(points, centroids):
    labels = []
    for point in points:
        labels.append(nearest(point, centroids))
        status = f"labels so far: {labels}"  # costly
    return labels
