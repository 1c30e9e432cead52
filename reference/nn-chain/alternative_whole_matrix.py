import numpy as np


def merged_distances(method, d_ik, d_jk, d_ij, n_i, n_j, n_k):
    if method == "single":
        return np.minimum(d_ik, d_jk)
    if method == "complete":
        return np.maximum(d_ik, d_jk)
    if method == "average":
        return (n_i * d_ik + n_j * d_jk) / (n_i + n_j)
    weighted = (n_i + n_k) * d_ik**2 + (n_j + n_k) * d_jk**2 - n_k * d_ij**2
    return np.sqrt(np.maximum(weighted / (n_i + n_j + n_k), 0))


def nn_chain(distances, method):
    n = len(distances)
    d = np.array(distances, dtype=float)
    np.fill_diagonal(d, np.inf)
    sizes = np.ones(n)
    chain, merges = [], []
    while len(merges) < n - 1:
        if not chain:
            chain.append(int(sizes.argmax()))
        a = chain[-1]
        b = int(d[a].argmin())
        # On a tie the previous cluster wins, or the chain could run in a circle.
        if len(chain) == 1 or d[a, b] < d[a, chain[-2]]:
            chain.append(b)
            continue
        a, b = chain.pop(), chain.pop()
        merges.append((a, b, d[a, b]))
        d[a] = d[:, a] = merged_distances(method, d[a], d[b], d[a, b], sizes[a], sizes[b], sizes)
        d[a, a] = d[:, b] = np.inf
        sizes[a], sizes[b] = sizes[a] + sizes[b], 0
    return to_linkage(merges)  # noqa: F821 (the notebook gives it)
