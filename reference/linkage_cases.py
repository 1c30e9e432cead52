"""The hidden cases and properties that suit every exercise that returns a linkage."""

import numpy as np

from grader import Wrong

from ..exercises.distance_matrices import (
    distances_of,
    scattered_matrices,
    small_matrices,
    tied_matrices,
)
from ..exercises.point_sets import HUGE, TINY, cloud
from .replay import replay


def shuffled_grid(shape, seed):
    return np.random.default_rng(seed).permutation(np.argwhere(np.ones(shape)))


def is_right(answer, distances, method):
    try:
        replay(answer, distances, method)
    except Wrong:
        return False
    return True


def replay_at_huge_scale(answer, ask, distances, method="single"):
    """What a false infinity leads to depends on the code, so it is known by its cure instead."""
    try:
        replay(answer, distances, method)
    except Wrong as wrong:
        ordinary = distances / HUGE
        if is_right(*ask({"distances": ordinary}), ordinary, method):
            raise Wrong(wrong.reason, mistake="finite_infinity") from None
        raise


def replay_tied_runs(answer, expected, ask, distances):
    """An unstable sort keeps the single-linkage heights, and does no harm once ties are broken."""
    try:
        replay(answer, distances)
    except Wrong as wrong:
        noise = distances_of(cloud(len(distances), 2, seed=0))
        untied = distances + 1e-2 * noise
        if np.allclose(answer[:, 2], expected[:, 2]) and is_right(
            *ask({"distances": untied}), untied, "single"
        ):
            raise Wrong(wrong.reason, mistake="unstable_sort") from None
        raise


def add_common_cases(key, *, tie_hint):
    key.case(
        "two points", distances=distances_of([3, 8]), hint="The linkage has one row: shape (1, 4)."
    )
    key.case("tied distances", distances=distances_of(shuffled_grid((5, 5), 3)), hint=tie_hint)
    key.case(
        "all distances equal",
        distances=1 - np.eye(18),
        hint="A cluster must be made before it is merged, even when all the heights are the same.",
    )
    key.case(
        "distances that are nearly equal",
        distances=1 - np.eye(14) + 1e-5 * distances_of(cloud(14, 2, seed=7)),
        hint="Distances that are close are not tied. Do not round them or allow a margin.",
    )
    key.case(
        "duplicate points",
        distances=distances_of([4, 0, 9, 4, 0, 4, 15, 9.5]),
        hint="Two different points can be at distance 0. Skip the diagonal by position, not value.",
    )
    key.case(
        "all points in one place",
        distances=np.zeros((5, 5)),
        hint="Every height is 0, and there are still n - 1 merges.",
    )
    key.case(
        "very large distances",
        distances=distances_of(cloud(9, 2, seed=5)) * HUGE,
        accepts=replay_at_huge_scale,
        hint="No fixed number is larger than every distance. Where you need one, use `np.inf`.",
    )
    key.case(
        "very small distances",
        distances=distances_of(cloud(12, 2, seed=6)) * TINY,
        hint="Distances that are all tiny still differ. Compare them exactly.",
    )
    # The inputs without ties come last, where they count most in recognising a mistake.
    key.agrees_on("each row joins a closest pair, under ties", inputs=tied_matrices(12))
    key.agrees_on("each row joins a closest pair", inputs=small_matrices(), examples=25)
    key.agrees_on(
        "each row joins a closest pair, in larger trees", inputs=scattered_matrices(), examples=15
    )


def add_non_euclidean_case(key, **only):
    key.case(
        "distances that are not Euclidean",
        distances=distances_of(cloud(12, 2, seed=4)) ** 3,
        hint="Rely only on the matrix: it need not come from points in space.",
        **only,
    )


def add_tied_runs_case(key, **only):
    # Runs this long are beyond the sizes at which NumPy's default sort happens to be stable.
    rng = np.random.default_rng(8)
    key.case(
        "long runs of equal heights",
        distances=distances_of(rng.permutation(shuffled_grid((9, 9), 8)[:44])),
        accepts=replay_tied_runs,
        hint="Merges of equal height must stay in the order in which they were found.",
        **only,
    )
