"""Inputs for the update formulas: one merge, as it really arises among Euclidean clusters."""

import numpy as np
from hypothesis import strategies as st

from .point_sets import dimensions, grid_points


def merge_step(centres, sizes):
    """Clusters 0 and 1 merge. The distances are Ward's, from the clusters' centres and sizes."""
    centres, sizes = np.array(centres, dtype=float).reshape(len(sizes), -1), np.array(sizes)

    def distances_from(i):
        weights = 2 * sizes[i] * sizes / (sizes[i] + sizes)
        return np.sqrt(weights * np.square(centres - centres[i]).sum(axis=1))

    from_i, from_j = distances_from(0), distances_from(1)
    return {
        "d_ik": from_i[2:],
        "d_jk": from_j[2:],
        "d_ij": from_i[1],
        "n_i": sizes[0],
        "n_j": sizes[1],
        "n_k": sizes[2:],
    }


def closest_pair_step(centres, sizes):
    """The same, with the clusters reordered so that the two that merge are a closest pair."""
    centres, sizes = np.array(centres, dtype=float).reshape(len(sizes), -1), np.array(sizes)
    weights = np.outer(sizes, sizes) / np.add.outer(sizes, sizes)
    costs = weights * np.square(centres[:, None] - centres).sum(axis=2)
    np.fill_diagonal(costs, np.inf)
    pair = list(divmod(costs.argmin(), len(sizes)))
    order = pair + [k for k in range(len(sizes)) if k not in pair]
    return merge_step(centres[order], sizes[order])


@st.composite
def small_steps(draw):
    centres = draw(grid_points(draw(dimensions()), 3, 7))
    return closest_pair_step(centres, [draw(st.integers(1, 9)) for _ in centres])


def wide_step(n, rng):
    centres = np.vstack([[[0, 0], [0.01, 0]], 1 + rng.random((n, 2))])
    return merge_step(centres, rng.integers(1, 20, n + 2))
