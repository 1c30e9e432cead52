"""within: each of O(n) steps sorts one row of NumPy scalars, which adds only a logarithm."""

import numpy as np


def coefficients(method, ni, nj, nk):
    if method == "single":
        return 0.5, 0.5, 0.0, -0.5
    if method == "complete":
        return 0.5, 0.5, 0.0, 0.5
    if method == "average":
        return ni / (ni + nj), nj / (ni + nj), 0.0, 0.0
    t = ni + nj + nk
    return (ni + nk) / t, (nj + nk) / t, -nk / t, 0.0


def nn_chain(distances, method):
    n = distances.shape[0]
    power = 2 if method == "ward" else 1
    D = np.power(distances, power)
    groups = {i: frozenset([i]) for i in range(n)}
    chain = []
    steps = []
    while len(groups) != 1:
        if chain == []:
            chain.append(sorted(groups)[0])
        i = chain[-1]
        earlier = set(chain[:-2])
        ranking = sorted(
            (D[i][k], k not in chain[-2:], k) for k in groups if k != i and k not in earlier
        )
        gap, _, j = ranking[0]
        if j not in chain:
            chain.append(j)
        else:
            chain.remove(i)
            chain.remove(j)
            for k in set(groups) - {i, j}:
                ai, aj, beta, gamma = coefficients(
                    method, len(groups[i]), len(groups[j]), len(groups[k])
                )
                x, y = D[i][k], D[j][k]
                if gamma:
                    D[i][k] = D[k][i] = np.maximum(x, y) if gamma > 0 else np.minimum(x, y)
                else:
                    D[i][k] = D[k][i] = ai * x + aj * y + beta * gap
            groups[i] = groups[i] | groups.pop(j)
            steps.append((gap ** (1 / power), i, j))
            steps.sort(key=lambda s: s[0])
    clusters = {i: {i} for i in range(n)}
    result = []
    for t, (h, i, j) in enumerate(steps):
        a, b = [name for name, inside in clusters.items() if i in inside or j in inside]
        clusters[n + t] = clusters.pop(a) | clusters.pop(b)
        result.append([a, b, h, len(clusters[n + t])])
    return np.array(result)
