"""exceeds: a far outlier widens the shortlist to every cluster, and it is compared pairwise."""

import numpy as np


def pick(row, slack):
    """Shortlist the near ties, then take one that no other beats."""
    close = np.flatnonzero(row <= row.min() + slack)
    values = row[close]
    beaten = (values[:, None] > values[None, :]).any(axis=1)  # costly
    return int(close[~beaten][0])


def merged_row(d, size, i, j, method):
    if method in ("single", "complete"):
        return d[[i, j]].min(0) if method == "single" else d[[i, j]].max(0)
    if method == "average":
        return (size[i] * d[i] + size[j] * d[j]) / (size[i] + size[j])
    total = size[i] + size[j] + size
    return np.sqrt(
        ((total - size[j]) * d[i] ** 2 + (total - size[i]) * d[j] ** 2 - size * d[i, j] ** 2)
        / total
    )


def nn_chain(distances, method):
    n = len(distances)
    slack = distances.max() / n
    d = distances.copy()
    np.fill_diagonal(d, np.inf)
    size = np.ones(n)
    path, joins = [0], []
    while len(joins) < n - 1:  # costly
        i = path[-1]
        j = pick(d[i], slack)  # costly
        if len(path) > 1 and d[i, path[-2]] == d[i, j]:
            j = path[-2]
            joins.append((i, j, d[i, j]))
            d[i, :] = d[:, i] = merged_row(d, size, i, j, method)
            d[j, :] = d[:, j] = d[i, i] = np.inf
            size[i] += size[j]
            path = path[:-2] or [i]
        else:
            path.append(j)

    root = list(range(n))
    leaves = {i: [i] for i in range(n)}
    out = []
    for i, j, h in sorted(joins, key=lambda join: join[2]):
        new = n + len(out)
        leaves[new] = leaves.pop(root[i]) + leaves.pop(root[j])
        out.append([root[i], root[j], h, len(leaves[new])])
        for leaf in leaves[new]:
            root[leaf] = new
    return out
