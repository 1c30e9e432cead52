"""within: the matrix shrinks by moving one row and column and taking a view, never a copy."""

import numpy as np


def nn_chain(distances, method):
    n = len(distances)
    A = distances.copy()
    A[np.diag_indices(n)] = np.inf
    info = [(i, 1, 0.0) for i in range(n)]  # id, size and height of each slot
    chain, tree = [], []
    while A.shape[0] > 1:
        chain = chain or [0]
        i = chain[-1]
        j = int(np.argmin(A[i, :]))
        if len(chain) < 2 or A[i, j] < A[i, chain[-2]]:
            chain += [j]
            continue
        i, j = sorted([chain.pop(), chain.pop()])
        (id_i, ni, hi), (id_j, nj, hj) = info[i], info[j]
        nk = np.array([entry[1] for entry in info])
        if method == "ward":
            v = (ni + nk) * A[i] ** 2 + (nj + nk) * A[j] ** 2 - nk * A[i, j] ** 2
            v = np.sqrt(v / (ni + nj + nk))
        elif method == "average":
            v = (ni * A[i] + nj * A[j]) / (ni + nj)
        else:
            v = np.sort(A[[i, j], :], axis=0)[0 if method == "single" else 1]
        info[i] = (n + len(tree), ni + nj, max(A[i, j], hi, hj))
        tree.append((info[i][2], info[i][0], id_i, id_j, ni + nj))
        v[i] = np.inf
        A[i, :] = v
        A[:, i] = v
        last = A.shape[0] - 1
        A[[j, last], :] = A[[last, j], :]
        A[:, [j, last]] = A[:, [last, j]]
        A = A[:last, :last]
        info[j] = info[last]
        info.pop()
        chain = [j if c == last else c for c in chain]
    tree.sort()
    order = list(range(n)) + [row[1] for row in tree]
    return np.array([[order.index(a), order.index(b), h, m] for h, _, a, b, m in tree])
