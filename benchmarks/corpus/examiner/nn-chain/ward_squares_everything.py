"""exceeds: the ward branch alone squares the whole matrix at each merge."""

import numpy as np


def relabel(merges, n):
    label = np.arange(n)
    Z = np.zeros((n - 1, 4))
    for row, m in enumerate(np.argsort([m[2] for m in merges], kind="stable")):
        a, b, h = merges[m]
        inside = (label == label[a]) | (label == label[b])
        Z[row] = label[a], label[b], h, inside.sum()
        label[inside] = n + row
    return Z


def merged_row(D, size, i, j, k, method):
    if method == "ward":
        S = D**2  # costly
        top = (size[i] + size[k]) * S[i, k] + (size[j] + size[k]) * S[j, k] - size[k] * S[i, j]
        return np.sqrt(top.clip(0) / (size[i] + size[j] + size[k]))
    pair = np.stack([D[i, k], D[j, k]])
    if method == "average":
        return np.average(pair, axis=0, weights=size[[i, j]])
    return pair.min(axis=0) if method == "single" else pair.max(axis=0)


def nn_chain(distances, method):
    D = distances.copy()
    size, todo = np.ones(len(D)), np.arange(len(D))
    stack, merges = [], []
    while len(todo) > 1:
        if not stack:
            stack.append(todo[0])
        i = stack[-1]
        others = todo[todo != i]
        j = others[D[i, others].argmin()]
        if len(stack) > 1 and D[i, stack[-2]] == D[i, j]:
            i, j = stack.pop(), stack.pop()
            merges.append((i, j, D[i, j]))
            k = others[others != j]
            if k.size:
                D[j, k] = D[k, j] = merged_row(D, size, i, j, k, method)
            size[j] += size[i]
            todo = others
        else:
            stack.append(j)
    return relabel(merges, len(D))
