"""exceeds: neighbours are cached, but each merge clips the whole matrix at zero in place."""

import numpy as np


def generic_linkage(distances, method):
    n = len(distances)
    S = distances**2
    np.fill_diagonal(S, np.inf)
    size = dict.fromkeys(range(n), 1)
    ids = list(range(n))
    near, low = S.argmin(axis=1), S.min(axis=1)
    result = []
    while len(size) > 1:  # costly
        a = int(low.argmin())
        b = int(near[a])
        w = 0.5 if method == "median" else size[a] / (size[a] + size[b])
        size[a] += size.pop(b)
        result.append((ids[a], ids[b], low[a] ** 0.5, size[a]))
        ids[a] = n + len(result) - 1
        S[a] = S[:, a] = w * S[a] + (1 - w) * S[b] - w * (1 - w) * low[a]
        S[b] = S[:, b] = S[a, a] = low[b] = np.inf
        S[S < 0] = 0  # costly
        for k in size:
            if near[k] in (a, b):
                near[k] = S[k].argmin()
            elif S[k, a] < low[k]:
                near[k] = a
            low[k] = S[k, near[k]]
    return result
