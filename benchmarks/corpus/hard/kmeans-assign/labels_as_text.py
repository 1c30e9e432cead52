"""within: CPython extends a local string in place"""


def nearest(point, centroids):
    return int(((centroids - point) ** 2).sum(axis=1).argmin())


def assign_clusters(points, centroids):
    text = ""
    for point in points:
        text = text + f"{nearest(point, centroids)} "
    return [int(word) for word in text.split()]
