import math


def inertia_of(points):
    mean = [sum(column) / len(points) for column in zip(*points)]
    return sum(math.dist(point, mean) ** 2 for point in points)


def cluster_distance(a, b, method):
    a, b = a.tolist(), b.tolist()
    if method == "ward":
        return math.sqrt(2 * max(inertia_of(a + b) - inertia_of(a) - inertia_of(b), 0))
    across = sorted(math.dist(p, q) for p in a for q in b)
    if method == "average":
        return sum(across) / len(across)
    return across[0] if method == "single" else across[-1]
