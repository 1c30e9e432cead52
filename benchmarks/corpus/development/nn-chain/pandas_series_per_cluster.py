"""within: each step drops from or searches one Series, and the frame is a view of the array."""

import numpy as np
import pandas as pd


def lance_williams(d_ik, d_jk, d_ij, n_i, n_j, n_k, method):
    if method == "single":
        return np.minimum(d_ik, d_jk)
    if method == "complete":
        return np.maximum(d_ik, d_jk)
    if method == "average":
        return (n_i * d_ik + n_j * d_jk) / (n_i + n_j)
    top = (n_i + n_k) * d_ik**2 + (n_j + n_k) * d_jk**2 - n_k * d_ij**2
    return np.sqrt(top / (n_i + n_j + n_k))


def number_clusters(merges, n):
    name = {p: p for p in range(n)}
    members = {p: {p} for p in range(n)}
    table = []
    for new, (a, b, height) in enumerate(sorted(merges, key=lambda m: m[2]), start=n):
        members[new] = members.pop(name[a]) | members.pop(name[b])
        table.append((name[a], name[b], height, len(members[new])))
        name.update(dict.fromkeys(members[new], new))
    return table


def nn_chain(distances, method):
    values = np.array(distances)
    n = len(values)
    sizes = pd.Series(1.0, index=range(n))
    chain, merges = [], []
    while len(sizes) > 1:
        frame = pd.DataFrame(values, copy=False)
        if not chain:
            chain.append(sizes.index[0])
        a = chain[-1]
        row = frame.iloc[a].loc[sizes.index].drop(a)
        if len(chain) == 1 or row.min() < row[chain[-2]]:
            chain.append(row.idxmin())
            continue
        a, b = chain.pop(), chain.pop()
        rest = row.index.drop(b)
        new = lance_williams(
            row.loc[rest], frame[b].loc[rest], row[b], sizes[a], sizes[b], sizes.loc[rest], method
        )
        values[b, rest] = values[rest, b] = new.to_numpy()
        merges.append((int(a), int(b), row[b]))
        sizes.loc[b] += sizes.loc[a]
        sizes = sizes.drop(a)
    return number_clusters(merges, n)
