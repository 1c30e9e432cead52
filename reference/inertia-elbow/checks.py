import numpy as np
from hypothesis import strategies as st

from grader import Key, Wrong, expect_close

from ...exercises.labelled_points import clustering, small_clusterings
from ...exercises.point_sets import HUGE, TINY, floats, scale_of
from .solution import elbow, inertia


def the_sum(answer, expected, points, centroids):
    expect_close(answer, expected, scale=max(expected, scale_of(points, centroids) ** 2))


inertia_key = Key(inertia, accepts=the_sum)

inertia_key.case(
    "any labels and centroids",
    **clustering(25, 3, 2, seed=1),
    hint="Measure to centroids[labels[i]], even if it is not the nearest or the cluster's mean.",
)
inertia_key.case(
    "empty clusters and duplicates",
    points=floats([[4, 4], [1, 2], [4, 4], [0, 0], [7, 1]]),
    labels=np.array([3, 1, 3, 1, 3]),
    centroids=floats([[-5, 3], [1, 2], [20, -7], [2, 5], [9, 9]]),
    hint="Every point counts, even a repeated one. A centroid with no points adds nothing.",
)
inertia_key.case(
    "one point, in one dimension",
    **clustering(1, 1, 1, seed=2),
    hint="The arrays keep both their axes when n, k or d is 1. Return one number.",
)
inertia_key.case(
    "hundreds of clusters in many dimensions",
    **clustering(310, 300, 9, seed=3),
    hint="Every cluster and every coordinate counts, however many there are.",
)
inertia_key.case(
    "very large coordinates",
    **clustering(20, 4, 2, seed=4, scale=HUGE),
    hint="Add the squares as ordinary 64-bit floats.",
)
inertia_key.case(
    "very small coordinates",
    **clustering(20, 4, 2, seed=5, scale=TINY),
    hint="A tiny inertia is not 0. Do not round it.",
)
inertia_key.agrees_on("it sums the squared distances", inputs=small_clusterings(), examples=30)


def depths(inertias):
    """How far each value lies below the line from the first to the last."""
    return np.linspace(inertias[0], inertias[-1], len(inertias)) - inertias


def any_deepest(answer, expected, inertias):
    if not 1 <= answer <= len(inertias):
        raise Wrong(f"Returned {answer}, but k runs from 1 to {len(inertias)}.")
    own, best = depths(inertias)[[answer - 1, expected - 1]]
    if own < best - 1e-6 * scale_of(inertias):
        side = "below" if own >= 0 else "above"
        raise Wrong(
            f"At k = {answer} the inertia is {abs(own):.7g} {side} the line, but at "
            f"k = {expected} it is {best:.7g} below."
        )


elbow_key = Key(elbow, accepts=any_deepest)
GRADUAL = floats([900, 520, 400, 290, 200, 170, 150, 135, 125, 120, 116])

elbow_key.case(
    "a gradual bend",
    inertias=GRADUAL,
    hint="Compare each value with the straight line, not with its neighbours.",
)
elbow_key.case(
    "values above the line",
    inertias=floats([100, 99, 97, 45, 38, 25]),
    hint="Only distance below the line counts. A value above it is no elbow, however far above.",
)
elbow_key.case(
    "a curve that rises again",
    inertias=floats([80, 95, 40, 31, 24, 20, 62]),
    hint="The line joins the first value to the last, which need not be the largest and smallest.",
)
elbow_key.case(
    "a curve that ends above its start",
    inertias=floats([20, 25, 21, 21, 43, 50]),
    hint="The line from the first value to the last may slope either way.",
)
elbow_key.case(
    "a flat curve",
    inertias=floats([7, 7, 7, 7]),
    hint="When several k tie, return any one of them, even if all the values lie on the line.",
)
elbow_key.case(
    "nothing below the line",
    inertias=floats([50, 48, 41, 10]),
    hint="The first and last values lie on the line, which is lower than lying above it.",
)
elbow_key.case(
    "hundreds of values",
    inertias=1000 * (1 - np.linspace(0, 1, 600)) ** 2 + 50 - 0.02 * (np.arange(600) == 301),
    hint="Look at every k. A value that is only slightly farther below the line still wins.",
)
elbow_key.case(
    "a close call",
    inertias=floats([45, 25, 14, 5]),
    hint="The line passes exactly through the first and last values: n values make n - 1 steps.",
)
elbow_key.case(
    "very large values",
    inertias=GRADUAL[1:] * HUGE**2,
    hint="No fixed number is larger than every inertia.",
)
elbow_key.case(
    "very small values",
    inertias=GRADUAL[2:] * TINY**2,
    hint="Gaps that are all tiny still differ. Do not round them or allow a fixed margin.",
)


@st.composite
def falling_curves(draw):
    values = [draw(st.integers(0, 12)) ** 2 for _ in range(draw(st.integers(3, 9)))]
    return {"inertias": floats(sorted(values, reverse=True))}


elbow_key.agrees_on("no k lies farther below the line", inputs=falling_curves())
