"""exceeds: += on a tuple in a dict copies it each time"""


def update_centroids(points, labels, centroids):
    members = {c: () for c in range(len(centroids))}
    for i, c in enumerate(labels):
        members[c] += (i,)  # costly
    return [points[list(m)].mean(axis=0) if m else centroids[c] for c, m in members.items()]
