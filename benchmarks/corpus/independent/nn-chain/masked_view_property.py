"""exceeds: a property rebuilds an n by n mask each time one row of the matrix is wanted."""

import numpy as np


class State:
    def __init__(self, distances):
        self.raw = distances.copy()
        np.fill_diagonal(self.raw, np.inf)
        self.dead = np.zeros(len(distances), dtype=bool)
        self.size = np.ones(len(distances))

    @property
    def visible(self):
        hidden = np.logical_or.outer(self.dead, self.dead)  # costly
        return np.ma.masked_array(self.raw, mask=hidden)

    def absorb(self, a, b, method):
        k = ~self.dead
        k[[a, b]] = False
        x, y, h = self.raw[a, k], self.raw[b, k], self.raw[a, b]
        p, q, r = self.size[a], self.size[b], self.size[k]
        options = dict(
            single=np.minimum(x, y),
            complete=np.maximum(x, y),
            average=(p * x + q * y) / (p + q),
            ward=np.sqrt(np.abs((p + r) * x * x + (q + r) * y * y - r * h * h) / (p + q + r)),
        )
        self.raw[a, k] = self.raw[k, a] = options[method]
        self.size[a] += q
        self.dead[b] = True
        return h, a, b


def relabel(events, n):
    ids = np.arange(n)
    for t, (h, a, b) in enumerate(sorted(events, key=lambda e: e[0])):
        pair = ids[[a, b]]
        ids[np.isin(ids, pair)] = n + t
        yield pair.min(), pair.max(), h, (ids == n + t).sum()


def nn_chain(distances, method):
    state = State(distances)
    chain, events = [], []
    while (~state.dead).sum() > 1:  # costly
        if not chain:
            chain.append(state.dead.argmin())
        row = state.visible[chain[-1]]  # costly
        if len(chain) > 1 and row[chain[-2]] <= row.min():
            events.append(state.absorb(chain.pop(), chain.pop(), method))
        else:
            chain.append(row.argmin())
    return np.array(list(relabel(events, len(distances))))
