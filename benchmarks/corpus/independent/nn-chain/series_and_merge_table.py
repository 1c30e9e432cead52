"""within: every pandas call in the loop works on one or two rows, so a step is O(n)."""

import numpy as np
import pandas as pd


def nn_chain(distances, method):
    n = len(distances)
    store = np.zeros((2 * n - 1, 2 * n - 1))
    store[:n, :n] = distances
    sizes = pd.Series(1.0, index=np.arange(n))
    made_at = {}
    records = []
    chain = []
    while len(sizes) > 1:
        if not chain:
            chain.append(sizes.index[0])
        tip = chain[-1]
        live = sizes.index.to_numpy()
        row = pd.Series(store[tip, live], index=live).drop(tip)
        if len(chain) < 2 or row.min() < row.loc[chain[-2]]:
            chain.append(row.idxmin())
            continue
        a, b = chain.pop(), chain.pop()
        h, na, nb = store[a, b], sizes.loc[a], sizes.loc[b]
        sizes = sizes.drop([a, b])
        rest = sizes.index.to_numpy()
        df = pd.DataFrame({"a": store[a, rest], "b": store[b, rest]}, index=rest)
        if method == "single":
            col = df.min(axis=1)
        elif method == "complete":
            col = df.max(axis=1)
        elif method == "average":
            col = (na * df.a + nb * df.b) / (na + nb)
        else:
            col = (na + sizes) * df.a**2 + (nb + sizes) * df.b**2 - sizes * h**2
            col = (col.clip(lower=0) / (na + nb + sizes)) ** 0.5
        new = n + len(records)
        store[new, rest] = store[rest, new] = col.to_numpy()
        sizes.loc[new] = na + nb
        made_at[new] = max(h, made_at.get(a, 0), made_at.get(b, 0))
        records.append({"id": new, "left": a, "right": b, "h": made_at[new], "n": na + nb})

    table = pd.DataFrame(records).sort_values(["h", "id"])
    rename = dict(zip(table["id"], range(n, 2 * n - 1)))
    for side in ["left", "right"]:
        table[side] = table[side].map(lambda c: rename.get(c, c))
    return table[["left", "right", "h", "n"]].to_numpy(dtype=float)
