"""Two small clusters, for the checks on the distance between them."""

from hypothesis import strategies as st

from .point_sets import dimensions, grid_points


@st.composite
def small_pairs(draw):
    points = grid_points(draw(dimensions()), 1, 5)
    return {"a": draw(points), "b": draw(points)}
