import math


def kmeans_plusplus(points, k, rng):
    rows = points.tolist()
    centres = [rows[int(rng.random() * len(rows))]]
    while len(centres) < k:
        weights = [min(math.dist(row, centre) for centre in centres) ** 2 for row in rows]
        remaining = rng.random() * sum(weights)
        for row, weight in zip(reversed(rows), reversed(weights)):
            if weight > 0:
                pick, remaining = row, remaining - weight
                if remaining < 0:
                    break
        centres.append(pick)
    return centres
