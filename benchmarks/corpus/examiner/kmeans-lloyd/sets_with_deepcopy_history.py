"""within: a bounded number of linear passes, each deep-copied into a history."""

import copy
import math


def partition(rows, centres):
    cells = [set() for _ in centres]
    for i, p in enumerate(rows):
        cells[min((math.dist(p, c), j) for j, c in enumerate(centres))[1]] |= {i}
    return cells


def kmeans(points, centroids, max_iter):
    rows, centres = points.tolist(), centroids.tolist()
    history = [partition(rows, centres)]
    for _ in range(max_iter):
        for j, cell in enumerate(history[-1]):
            if cell:
                centres[j] = [math.fsum(col) / len(cell) for col in zip(*(rows[i] for i in cell))]
        history.append(copy.deepcopy(partition(rows, centres)))
        if history[-1] == history[-2]:
            break
    return centres, [
        next(j for j, cell in enumerate(history[-1]) if i in cell) for i in range(len(rows))
    ]
