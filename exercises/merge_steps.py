"""Inputs for the update formulas: one merge, and its distances to the other clusters."""

import numpy as np
from hypothesis import strategies as st

from .distance_matrices import distances_of
from .point_sets import dimensions, floats, grid_points


def merge_step(centres, sizes):
    """Clusters 0 and 1 merge. The distances are those between the clusters' centres."""
    centres, sizes = floats(centres).reshape(len(sizes), -1), np.array(sizes)
    from_i, from_j = np.linalg.norm(centres - centres[:2, None], axis=2)
    return {
        "d_ik": from_i[2:],
        "d_jk": from_j[2:],
        "d_ij": from_i[1],
        "n_i": sizes[0],
        "n_j": sizes[1],
        "n_k": sizes[2:],
    }


def closest_pair_first(distances):
    """An order of the clusters that starts with a closest pair."""
    n = len(distances)
    pair = list(divmod((distances + np.diag(np.full(n, np.inf))).argmin(), n))
    return pair + [k for k in range(n) if k not in pair]


def closest_pair_step(centres, sizes):
    """The same, with the centres reordered so that the two that merge are a closest pair."""
    return merge_step(floats(centres)[closest_pair_first(distances_of(centres))], sizes)


def any_method_sizes(sizes):
    """With these sizes, the distances of a closest pair could have come from any method."""
    return [min(sizes), min(sizes), *sizes[2:]]


@st.composite
def small_clusters(draw):
    centres = draw(grid_points(draw(dimensions()), 3, 7))
    return centres, [draw(st.integers(1, 9)) for _ in centres]


def small_steps():
    return small_clusters().map(lambda c: closest_pair_step(c[0], any_method_sizes(c[1])))


def wide_step(n, rng):
    centres = np.vstack([[[0, 0], [0.5, 0]], 1 + rng.random((n, 2))])
    return merge_step(centres, any_method_sizes(rng.integers(2, 20, n + 2)))
