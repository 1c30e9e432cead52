"""within: the loops nest five deep, but a round reads each pair of points O(1) times."""

from itertools import combinations


def naive_linkage(distances, method):
    d = distances.tolist()
    n = len(d)
    clusters = {i: [i] for i in range(n)}
    spread = dict.fromkeys(clusters, 0.0)

    def mean_square(a, b):
        return sum(d[i][j] ** 2 for i in a for j in b) / (len(a) * len(b))

    def gap(x, y):
        a, b = clusters[x], clusters[y]
        if method == "ward":
            between = max(mean_square(a, b) - spread[x] - spread[y], 0.0)
            return (2 * len(a) * len(b) / (len(a) + len(b)) * between) ** 0.5
        values = [d[i][j] for i in a for j in b]
        if method == "average":
            return sum(values) / len(values)
        return min(values) if method == "single" else max(values)

    rows = []
    for new in range(n, 2 * n - 1):
        h, x, y = min((gap(x, y), x, y) for x, y in combinations(clusters, 2))
        clusters[new] = clusters.pop(x) + clusters.pop(y)
        spread[new] = mean_square(clusters[new], clusters[new]) / 2
        rows.append([x, y, h, len(clusters[new])])
    return rows
