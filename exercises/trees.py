"""Linkages to cut, made up directly: no clustering is needed to get one."""

import numpy as np
from hypothesis import strategies as st


def random_tree(n, rng, lopsided=False):
    """Heights 1, 2, 3 and so on. In a lopsided tree, one cluster takes in the points one by one."""
    live, sizes, rows = rng.permutation(n).tolist(), [1] * n, []
    for row in range(n - 1):
        pair = [live.pop(-1 if lopsided else rng.integers(len(live))) for _ in range(2)]
        live.append(n + row)
        sizes.append(sizes[pair[0]] + sizes[pair[1]])
        rows.append((*(pair if rng.random() < 0.5 else pair[::-1]), row + 1, sizes[-1]))
    return np.array(rows, dtype=float)


def cut_into(linkage, k):
    """The input to both functions for one cut of a tree from `random_tree`."""
    return {"linkage": linkage, "k": k, "height": len(linkage) + 1.5 - k}


@st.composite
def small_cuts(draw, most=10):
    n = draw(st.integers(2, most))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    return cut_into(random_tree(n, rng), draw(st.integers(1, n)))


LARGE_CUTS = {
    "a random tree": lambda n, rng: cut_into(random_tree(n, rng), 3),
    "a lopsided tree": lambda n, rng: cut_into(random_tree(n, rng, lopsided=True), 3),
}
