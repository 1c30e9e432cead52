"""within: a merge reads the block between its two sides, so each pair of points is read once."""

import numpy as np


def nn_chain(distances, method):
    n = len(distances)
    # For average and ward, T holds sums over pairs of points rather than distances.
    T = distances**2 if method == "ward" else distances.copy()
    combine = {"single": np.minimum, "complete": np.maximum}.get(method, np.add)
    members = [[i] for i in range(n)]
    count = np.ones(n)
    gone = np.zeros(n, dtype=bool)

    def scores(a):
        row = T[a].copy()
        if method in ("average", "ward"):
            row /= count[a] * count
        if method == "ward":
            spread = T.diagonal() / (2 * count**2)
            row = 2 * (count[a] * count) / (count[a] + count) * (row - (spread[a] + spread))
        row[gone] = row[a] = np.inf
        return row

    def height(a, b):
        if method == "ward":
            return np.sqrt(max(scores(a)[b], 0.0))
        block = distances[np.ix_(members[a], members[b])]
        return {"single": np.min, "complete": np.max, "average": np.mean}[method](block)

    chain, done = [], []
    while len(done) < n - 1:
        chain = chain or [int(gone.argmin())]
        row = scores(chain[-1])
        row[chain[:-2]] = np.inf
        if len(chain) == 1 or row.min() < row[chain[-2]]:
            chain.append(int(row.argmin()))
            continue
        a, b = chain.pop(), chain.pop()
        done.append((height(a, b), a, b))
        T[a] = combine(T[a], T[b])
        T[:, a] = combine(T[:, a], T[:, b])
        members[a] = members[a] + members[b]
        count[a] += count[b]
        gone[b] = True

    name, Z = np.arange(n), []
    for h, a, b in sorted(done, key=lambda m: m[0]):
        joined = np.logical_or(name == name[a], name == name[b])
        Z.append((name[a], name[b], h, joined.sum()))
        name[joined] = n + len(Z) - 1
    return np.array(Z)
