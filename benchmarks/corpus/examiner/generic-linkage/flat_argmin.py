"""exceeds: one fast argmin over the whole matrix per merge."""

import numpy as np


def generic_linkage(distances, method):
    S = np.square(distances)
    np.fill_diagonal(S, np.inf)
    n = len(S)
    info = {i: (i, 1) for i in range(n)}
    Z = []
    while len(info) > 1:
        i, j = divmod(int(S.argmin()), n)  # costly
        (a, p), (b, q) = info.pop(i), info.pop(j)
        u, v = (p / (p + q), q / (p + q)) if method == "centroid" else (0.5, 0.5)
        for k in info:
            S[i, k] = S[k, i] = max(u * S[i, k] + v * S[j, k] - u * v * S[i, j], 0)
        info[i] = (n + len(Z), p + q)
        Z.append((a, b, np.sqrt(S[i, j]), p + q))
        S[j] = S[:, j] = np.inf
    return Z
