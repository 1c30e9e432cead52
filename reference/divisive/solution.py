import numpy as np


def divisive_clustering(distances, k):
    clusters = [np.arange(len(distances))]
    widths = [distances.max()]
    while len(clusters) < k:
        widest = int(np.argmax(widths))
        members = clusters.pop(widest)
        del widths[widest]
        group = splinter_group(distances[np.ix_(members, members)])
        for part in (members[group], members[~group]):
            clusters.append(part)
            # A single point must lose even to a cluster of duplicates, whose diameter is 0.
            widths.append(distances[np.ix_(part, part)].max() if len(part) > 1 else -np.inf)
    labels = np.empty(len(distances), dtype=int)
    for label, members in enumerate(clusters):
        labels[members] = label
    return labels


def splinter_group(distances):
    """Which of one cluster's points break away."""
    n = len(distances)
    totals = distances.sum(axis=1)
    first = totals.argmax()
    group, to_group = np.arange(n) == first, distances[first].copy()
    for size in range(1, n - 1):
        # The rest has n - size points, and each is measured to the others among them.
        excess = (totals - to_group) / (n - size - 1) - to_group / size
        excess[group] = -np.inf
        mover = excess.argmax()
        if excess[mover] <= 0:
            break
        group[mover] = True
        to_group += distances[mover]
    return group
