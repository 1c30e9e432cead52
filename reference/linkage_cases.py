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


def replay_and_blame(mistake, cure, shows=lambda answer, expected: True):
    """For a mistake whose wrong answers depend on the code around it, so that none is typical.

    It is known instead by the change to the input, `cure`, that makes the same code right.
    """

    def accepts(answer, expected, ask, distances, method="single"):
        try:
            replay(answer, distances, method)
        except Wrong as wrong:
            if not shows(answer, expected):
                raise
            cured = cure(distances)
            replay(*ask({"distances": cured}), cured, method)
            raise Wrong(wrong.reason, mistake=mistake) from None

    return accepts


def without_zeros(distances):
    """The same points, each lifted a little along an axis of its own."""
    return np.hypot(distances, 0.1 * (1 - np.eye(len(distances))))


def without_ties(distances):
    return distances + 0.01 * distances_of(cloud(len(distances), 2, seed=0))


def same_heights(answer, expected):
    return np.allclose(answer[:, 2], expected[:, 2])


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
        accepts=replay_and_blame("skips_zero", without_zeros),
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
        accepts=replay_and_blame("finite_infinity", lambda distances: distances / HUGE),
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
    key.case(
        "long runs of equal heights",
        distances=distances_of(shuffled_grid((9, 9), 8)[:44]),
        accepts=replay_and_blame("unstable_sort", without_ties, same_heights),
        hint="Merges of equal height must stay in the order in which they were found.",
        **only,
    )
