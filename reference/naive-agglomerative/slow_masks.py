import numpy as np


def between(distances, a, b, method):
    across = distances[np.outer(a, b)]  # costly
    if method == "ward":
        spreads = [np.mean(distances[np.outer(c, c)] ** 2) / 2 for c in (a, b)]  # costly
        squared = max(np.mean(across**2) - sum(spreads), 0)
        return np.sqrt(2 * across.size / (a.sum() + b.sum()) * squared)
    return {"single": np.min, "complete": np.max, "average": np.mean}[method](across)


def naive_linkage(distances, method):
    n = len(distances)
    masks, rows = dict(enumerate(np.eye(n, dtype=bool))), []
    gaps = {(a, b): distances[a, b] for b in range(n) for a in range(b)}
    for new in range(n, 2 * n - 1):
        a, b = min(gaps, key=gaps.get)
        union = masks.pop(a) | masks.pop(b)
        rows.append((a, b, gaps[a, b], union.sum()))
        gaps = {pair: gap for pair, gap in gaps.items() if a not in pair and b not in pair}
        for other, mask in masks.items():
            gaps[other, new] = between(distances, mask, union, method)  # costly
        masks[new] = union
    return np.array(rows)
