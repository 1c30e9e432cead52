"""exceeds: reindexing the DataFrame builds a new square table at every merge."""

import numpy as np
import pandas as pd


def nn_chain(distances, method):
    n = len(distances)
    df = pd.DataFrame(np.where(np.identity(n) == 1, np.nan, distances))
    size = {i: 1 for i in range(n)}
    height = {i: 0.0 for i in range(n)}
    chain, log = [], []
    for new in range(n, 2 * n - 1):  # costly
        if not chain:
            chain = [df.index[0]]
        while len(chain) < 2 or df[chain[-1]].min() < df.at[chain[-2], chain[-1]]:
            chain.append(df[chain[-1]].idxmin())
        a, b = chain.pop(), chain.pop()
        keep = df.index.difference([a, b])
        x, y, h = df[a].loc[keep], df[b].loc[keep], df.at[a, b]
        if method == "single":
            z = x.where(x < y, y)
        elif method == "complete":
            z = x.where(x > y, y)
        elif method == "average":
            z = (size[a] * x + size[b] * y) / (size[a] + size[b])
        else:
            m = np.array([size[k] for k in keep])
            z = (size[a] + m) * x**2 + (size[b] + m) * y**2 - m * h**2
            z = np.sqrt(z / (size[a] + size[b] + m))
        labels = [*keep, new]
        df = df.reindex(index=labels, columns=labels)  # costly
        values = np.append(z.to_numpy(), np.nan)
        df.iloc[-1, :] = values
        df.iloc[:, -1] = values
        size[new] = size[a] + size[b]
        height[new] = max(h, height[a], height[b])
        log.append((height[new], new, a, b))
    log.sort()
    final = {entry[1]: n + i for i, entry in enumerate(log)}
    return np.array([[final.get(a, a), final.get(b, b), h, size[c]] for h, c, a, b in log])
