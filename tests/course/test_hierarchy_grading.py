"""Solutions that differ from a right one in one small place, graded as notebooks."""

import json

import pytest
from support import answered, solution

CHAIN = ("nn-chain", "alternative_whole_matrix")
PRIM = ("mst-linkage", "alternative_no_sources")
DIANA = ("divisive", "alternative")
# The given `to_linkage` then has nothing left to reorder among equal heights.
BY_TUPLE = ("to_linkage(merges)", "to_linkage(sorted(merges, key=lambda m: (m[2], m[0], m[1])))")


def graded(grader, exercise, name, old, new):
    source = solution(exercise, name)
    assert old in source
    notebook = answered(exercise, source.replace(old, new))
    return grader.grade(json.dumps(notebook).encode(), "work.ipynb")


@pytest.mark.parametrize(
    ("base", "change", "failed", "mistakes"),
    [
        (CHAIN, BY_TUPLE, "long runs of equal heights", ["unstable_sort"]),
        (PRIM, ("np.inf", "999999.0"), "very large distances", ["finite_infinity"]),
        (PRIM, BY_TUPLE, "long runs of equal heights", ["unstable_sort"]),
        (
            ("mst-linkage", "solution"),
            (
                "int(source[newest])",
                "max(set(np.where(distances[newest] == length[newest])[0]) - {newest})",
            ),
            "long runs of equal heights",
            ["closes_a_cycle"],
        ),
        (DIANA, ("len(rest) > 1", "len(rest) > 2"), "one point remains", []),
        (DIANA, ("default=0) > 0", "default=0) > 1e-9"), "very small distances", []),
        (
            DIANA,
            ("other != point]", "d[point][other]] or [0]"),
            "duplicates among other points",
            [],
        ),
        (("cut-tree", "solution"), ("> height", "> height + 1e-15"), "just above", ["with_margin"]),
    ],
)
def test_a_narrow_fault_loses_marks(grader, base, change, failed, mistakes):
    result = graded(grader, *base, *change)
    assert any(failed in check.name for check in result.checks if check.status == "failed")
    assert [mistake.name for mistake in result.mistakes] == mistakes


def test_a_fault_in_large_trees_alone_loses_marks(grader):
    result = graded(grader, *CHAIN, "np.ones(n)", "np.ones(n, dtype=np.int8)")
    lost = [check.name for check in result.checks if check.status != "passed"]
    assert lost == ["a cluster of hundreds of points", "grows no faster than n²"]


@pytest.mark.parametrize(
    ("base", "change"),
    [
        # Between the true ends of the tree's edges, any order of equal heights is right.
        (("mst-linkage", "solution"), ("to_linkage(edges)", "to_linkage(edges[::-1])")),
        # The Lance-Williams form of the minimum, whose rounding errors break ties.
        (("nn-chain", "alternative"), ("min(to_a, to_b)", "(to_a + to_b - abs(to_a - to_b)) / 2")),
        (DIANA, ("distances.tolist()", "(distances * 0.1).tolist()")),
        (DIANA, ("reversed(range(len(d)))", "np.random.default_rng(0).permutation(len(d))")),
    ],
)
def test_other_ways_with_ties_get_full_marks(grader, base, change):
    result = graded(grader, *base, *change)
    assert result.score == result.max_score == 10
