def update_centroids(points, labels, centroids):
    means, seen = centroids.tolist(), [0] * len(centroids)
    for point, label in zip(points.tolist(), labels.tolist()):
        seen[label] += 1
        if seen[label] == 1:
            means[label] = point
        else:
            means[label] = [m + (x - m) / seen[label] for m, x in zip(means[label], point)]
    return means
