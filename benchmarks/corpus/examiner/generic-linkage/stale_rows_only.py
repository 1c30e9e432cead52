"""within: in low dimension only O(1) rows point at a merged pair and get rescanned."""

import numpy as np


def generic_linkage(distances, method):
    n = len(distances)
    S = distances**2 + np.diag(np.full(n, np.inf))
    nn, best = S.argmin(1), S.min(1)
    size, ids, Z = np.ones(n), list(range(n)), []
    for t in range(n - 1):
        i = best.argmin()
        j = nn[i]
        Z.append([ids[i], ids[j], best[i] ** 0.5, size[i] + size[j]])
        w = 0.5 if method == "median" else size[i] / (size[i] + size[j])
        S[i] = S[:, i] = np.maximum(w * S[i] + (1 - w) * S[j] - w * (1 - w) * best[i], 0)
        S[j] = S[:, j] = best[j] = np.inf
        size[i], size[j], ids[i] = Z[-1][3], 0, n + t
        stale = (size > 0) & np.isin(nn, [i, j])
        nn[stale], best[stale] = S[stale].argmin(1), S[stale].min(1)
        closer = S[i] < best
        nn[closer], best[closer] = i, S[i, closer]
    return np.array(Z)
