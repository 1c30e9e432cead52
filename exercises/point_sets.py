"""Point sets for the checks: small ones that Hypothesis draws, and large ones of any size."""

from functools import cache

import numpy as np
from hypothesis import strategies as st

# Far enough out to expose a large number used as infinity, or a fixed tolerance.
HUGE, TINY = 1e12, 1e-9


def floats(rows):
    return np.array(rows, dtype=float)


def dimensions(most=3):
    return st.integers(1, most)


# A strategy is checked when it is first used, which costs more than drawing from it.
@cache
def grid_points(d, fewest, most, reach=9):
    """Points with whole coordinates from -reach to reach. A small reach gives many ties."""
    point = st.tuples(*[st.integers(-reach, reach)] * d)
    return st.lists(point, min_size=fewest, max_size=most).map(floats)


def cloud(n, d, seed):
    """The same n scattered points on every run."""
    return np.random.default_rng(seed).normal(size=(n, d))


def scale_of(*arrays):
    """The size of the data, to which tolerances are relative."""
    return max(float(np.abs(array).max()) for array in arrays)
