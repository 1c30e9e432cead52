def kmeans_plusplus(points, k, rng):
    squared = ((points[:, None] - points) ** 2).sum(axis=2)  # costly
    chosen = [rng.integers(len(points))]
    while len(chosen) < k:
        weights = squared[chosen].min(axis=0)
        chosen.append(rng.choice(len(points), p=weights / weights.sum()))
    return points[chosen]
