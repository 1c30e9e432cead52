def update_centroids(points, labels, centroids):
    means = centroids.copy()
    for label in labels:
        means[label] = points[labels == label].mean(axis=0)  # costly
    return means
