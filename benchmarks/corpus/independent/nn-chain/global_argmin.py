"""exceeds: every merge searches the whole n by n matrix for its smallest entry."""

import numpy as np


def nn_chain(distances, method):
    n = len(distances)
    D = distances.copy()
    np.fill_diagonal(D, np.inf)
    ids, s = np.arange(n), np.ones(n)
    Z = np.zeros((n - 1, 4))
    for t in range(n - 1):  # costly
        i, j = divmod(D.argmin(), n)  # costly
        h = D[i, j]
        Z[t] = ids[i], ids[j], h, s[i] + s[j]
        if method == "single":
            v = np.minimum(D[i], D[j])
        elif method == "complete":
            v = np.maximum(D[i], D[j])
        elif method == "average":
            v = (s[i] * D[i] + s[j] * D[j]) / (s[i] + s[j])
        else:
            v = np.sqrt(
                ((s[i] + s) * D[i] ** 2 + (s[j] + s) * D[j] ** 2 - s * h**2) / (s[i] + s[j] + s)
            )
        D[i] = D[:, i] = v
        D[j] = D[:, j] = D[i, i] = np.inf
        ids[i], s[i] = n + t, Z[t, 3]
    Z[:, 2] = np.maximum.accumulate(Z[:, 2])
    return Z
