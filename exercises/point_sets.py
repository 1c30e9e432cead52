"""Point sets for the checks: small ones that Hypothesis draws, and large ones of any size."""

from functools import cache

import numpy as np
from hypothesis import strategies as st

# Far enough out to expose a large number used as infinity, or a fixed tolerance. Yet the squares
# still fit in a float32, and `distances.max() + 1` is still larger than every distance.
HUGE, TINY = 1e15, 1e-15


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


def facing_rows(m, n, seed):
    """Two sets of points, farther apart than sys.maxsize. The squares just fit in a float32."""
    along = np.random.default_rng(seed).uniform(-2e18, 2e18, m + n)
    return np.split(np.column_stack([np.repeat([-5e18, 5e18], [m, n]), along]), [m])


def scale_of(*arrays):
    """The size of the data, to which tolerances are relative."""
    return max(float(np.abs(array).max()) for array in arrays)
