"""The hidden cases and properties that suit every exercise that returns a linkage."""

import numpy as np

from grader import Wrong

from ..exercises.distance_matrices import (
    distances_of,
    scattered_matrices,
    small_matrices,
    tied_matrices,
)
from ..exercises.linkage_rules import is_a_tree
from ..exercises.point_sets import HUGE, TINY, cloud
from .replay import replay


def shuffled_grid(shape, seed):
    return np.random.default_rng(seed).permutation(np.argwhere(np.ones(shape)))


def few_values(seed):
    """Twelve points whose distances are all 1, 2, 3 or 4, so that nearly every choice is a tie."""
    rng = np.random.default_rng(seed)
    upper = np.triu(rng.choice([1.0, 2, 3, 4], (12, 12), p=[0.03, 0.2, 0.17, 0.6]), 1)
    return upper + upper.T


def replay_and_blame(cure, blame):
    """For a mistake whose wrong answers depend on the code around it, so that none is typical.

    It is known instead by the change to the input, `cure`, that makes the same code right.
    `blame` names it, given the wrong and the cured answer. A case can bring `more` matrices, all
    of which must pass.
    """

    def accepts(answer, ask, distances, method="single", more=()):
        answers = [answer, *(ask({"distances": matrix})[0] for matrix in more)]
        for linkage, matrix in zip(answers, [distances, *more]):
            try:
                replay(linkage, matrix, method)
            except Wrong as wrong:
                (cured_answer,) = ask({"distances": cure(matrix)})
                replay(cured_answer, cure(matrix), method)
                raise Wrong(wrong.reason, mistake=blame(linkage, cured_answer)) from None

    return accepts


def without_zeros(distances):
    """The same points, each lifted a little along an axis of its own."""
    return np.hypot(distances, 0.1 * (1 - np.eye(len(distances))))


def without_ties(distances):
    return distances + 0.001 * distances_of(cloud(len(distances), 2, seed=0))


def joining_heights(linkage):
    """The height at which each two points first share a cluster."""
    n = len(linkage) + 1
    members, heights = [[point] for point in range(n)], np.zeros((n, n))
    for a, b, height, _ in linkage:
        left, right = members[int(a)], members[int(b)]
        heights[np.ix_(left, right)] = height
        members.append(left + right)
    return heights + heights.T


def mistake_with_ties(answer, cured_answer):
    if (answer[:, 0] == answer[:, 1]).any():
        return "closes_a_cycle"
    is_a_tree(answer)  # If it is not, the fault is reported without a name.
    # Reordering merges of equal height changes the rows, but not the clusters at any height.
    same = np.allclose(joining_heights(answer), joining_heights(cured_answer), atol=0.01)
    return "unstable_sort" if same else None


right_at_any_scale = replay_and_blame(lambda d: d / d.max(), lambda *_: "finite_infinity")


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
        accepts=replay_and_blame(without_zeros, lambda *_: "skips_zero"),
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
        accepts=right_at_any_scale,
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


def add_vast_case(key, distances=None, **only):
    """The default distances suit single and average linkage, and would be unfair to the others.

    Their squares overflow a float32, and complete linkage would need `max() + 1` to exceed `max()`.
    """
    key.case(
        "larger distances still",
        distances=distances_of(cloud(9, 2, seed=5)) * 1e24 if distances is None else distances,
        accepts=right_at_any_scale,
        hint="Only `np.inf` is larger than every distance.",
        **only,
    )


def add_non_euclidean_case(key, **only):
    key.case(
        "distances that are not Euclidean",
        distances=distances_of(cloud(12, 2, seed=4)) ** 3,
        hint="Rely only on the matrix: it need not come from points in space.",
        **only,
    )


def add_tied_runs_case(key, **only):
    key.case(
        "long runs of equal heights",
        # Beyond the sizes at which NumPy's default sort happens to be stable.
        distances=distances_of(shuffled_grid((9, 9), 8)[:44]),
        # Which input shows up a bad tie rule or sort key depends on where a search starts, and
        # on which point stands for a cluster. These seeds were picked to cover the usual choices.
        more=[few_values(seed) for seed in (995, 100, 143, 1278, 1466)],
        accepts=replay_and_blame(without_ties, mistake_with_ties),
        hint="Keep to the rule for ties, and leave merges of equal height in the order found.",
        **only,
    )
