"""within: each new state copies n row references, not the rows."""

from collections import namedtuple

import numpy as np

State = namedtuple("State", "rows stamp size chain merges")


def combine(x, y, h, p, q, s, method):
    if method == "single":
        return np.minimum(x, y)
    if method == "complete":
        return np.maximum(x, y)
    if method == "average":
        return (p * x + q * y) / (p + q)
    return np.sqrt(np.maximum(((p + s) * x**2 + (q + s) * y**2 - s * h**2) / (p + q + s), 0))


def relabel(merges, n):
    label = np.arange(n)
    Z = np.zeros((n - 1, 4))
    for row, m in enumerate(np.argsort([m[2] for m in merges], kind="stable")):
        a, b, h = merges[m]
        inside = (label == label[a]) | (label == label[b])
        Z[row] = label[a], label[b], h, inside.sum()
        label[inside] = n + row
    return Z


def fresh_row(state, i):
    """Entry (i, k) is read from whichever of the two rows was written later."""
    return np.array(
        [
            state.rows[k][i] if state.stamp[k] > state.stamp[i] else state.rows[i][k]
            for k in range(len(state.rows))
        ]
    )


def advance(state, method):
    if not state.chain:
        return state._replace(chain=(int(state.size.argmax()),))
    a = state.chain[-1]
    x = fresh_row(state, a)
    seen = np.where(state.size > 0, x, np.inf)
    seen[a] = np.inf
    if len(state.chain) == 1 or seen.min() < seen[state.chain[-2]]:
        return state._replace(chain=state.chain + (int(seen.argmin()),))
    b = state.chain[-2]
    rows, stamp, size = state.rows.copy(), list(state.stamp), state.size.copy()
    rows[b] = combine(x, fresh_row(state, b), x[b], size[a], size[b], size, method) * (size > 0)
    stamp[b] = len(state.merges) + 1
    size[b] += size[a]
    size[a] = 0
    return State(rows, stamp, size, state.chain[:-2], state.merges + ((a, b, x[b]),))


def nn_chain(distances, method):
    n = len(distances)
    state = State(list(distances), [0] * n, np.ones(n), (), ())
    while len(state.merges) < n - 1:
        state = advance(state, method)
    return relabel(state.merges, n)
