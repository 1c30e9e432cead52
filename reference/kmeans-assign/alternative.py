import math


def assign_clusters(points, centroids):
    centres = centroids.tolist()
    labels = []
    for point in points.tolist():
        best, best_distance = None, math.inf
        for j, centre in enumerate(centres):
            distance = math.dist(point, centre)
            if distance <= best_distance:
                best, best_distance = j, distance
        labels.append(best)
    return labels
