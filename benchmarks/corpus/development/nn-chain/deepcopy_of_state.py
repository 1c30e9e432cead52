"""exceeds: each merge deep-copies a state object that holds the whole matrix."""

from copy import deepcopy

import numpy as np


def merged_row(D, size, i, j, method):
    pair = D[[i, j]]
    if method == "single":
        return pair.min(axis=0)
    if method == "complete":
        return pair.max(axis=0)
    if method == "average":
        return np.average(pair, axis=0, weights=size[[i, j]])
    total = (size[i] + size) * pair[0] ** 2 + (size[j] + size) * pair[1] ** 2
    return np.sqrt((total - size * D[i, j] ** 2) / (size[i] + size[j] + size))


def number_clusters(merges, n):
    name = {p: p for p in range(n)}
    members = {p: {p} for p in range(n)}
    table = []
    for new, (a, b, height) in enumerate(sorted(merges, key=lambda m: m[2]), start=n):
        members[new] = members.pop(name[a]) | members.pop(name[b])
        table.append((name[a], name[b], height, len(members[new])))
        name.update(dict.fromkeys(members[new], new))
    return table


class State:
    def __init__(self, distances):
        self.D = distances + np.diag([np.inf] * len(distances))
        self.size = np.ones(len(distances))

    def after_merging(self, a, b, method):
        new = deepcopy(self)  # costly
        new.D[b] = new.D[:, b] = merged_row(self.D, self.size, a, b, method)
        new.D[a] = new.D[:, a] = new.D[b, b] = np.inf
        new.size[b] += new.size[a]
        new.size[a] = 0
        return new


def nn_chain(distances, method):
    state = State(distances)
    chain, merges = [], []
    while len(merges) < len(distances) - 1:  # costly
        chain = chain or [int(state.size.argmax())]
        row = state.D[chain[-1]]
        if len(chain) > 1 and row[chain[-2]] == row.min():
            a, b = chain.pop(), chain.pop()
            merges.append((a, b, row[b]))
            state = state.after_merging(a, b, method)  # costly
        else:
            chain.append(int(row.argmin()))
    return number_clusters(merges, len(distances))
