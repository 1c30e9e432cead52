"""Solutions with a limit of their own lose marks, and a narrow but sufficient type does not."""

import pytest
from support import solution

ASSIGN = """
import sys
import numpy as np

def assign_clusters(points, centroids):
    distances = np.linalg.norm(points[:, None] - centroids, axis=2)
    return distances.argmin(axis=1)
"""
SILHOUETTE = solution("silhouette")
SORTING = "    order = np.argsort(labels)\n"
PRIM = solution("mst-linkage")
SEEDING = solution("kmeans-plusplus")
DRAW = "        chosen.append(rng.choice(len(points), p=weights / weights.sum()))"


def drawn_by(weights):
    return f"        w = {weights}\n" + DRAW.replace("weights", "w")


def nearest_only(count):
    """Code that takes all but each point's nearest neighbours to be as far away as can be."""
    return (
        f"n = len(distances); near = distances <= np.sort(distances)[:, min({count}, n - 1), None]"
        "; distances = np.where(near | near.T, distances, distances.max())"
    )


LIMITED = {
    "sys.maxsize as infinity": (
        ("kmeans-assign", ASSIGN, "distances.argmin", "distances.clip(0, sys.maxsize).argmin"),
        "very large coordinates",
    ),
    "a margin of 1e-12": (
        ("kmeans-assign", ASSIGN, "distances.argmin", "distances.round(12).argmin"),
        "very small coordinates",
    ),
    "1e20 as infinity": (("mst-linkage", PRIM, "np.inf", "1e20"), "larger distances still"),
    "50 neighbours": (
        ("mst-linkage", PRIM, "n = len(distances)", nearest_only(50)),
        "large clusters far apart",
    ),
    "100 neighbours": (("mst-linkage", PRIM, "n = len(distances)", nearest_only(100)), "grows"),
    "50 moves": (
        ("divisive", solution("divisive"), "range(1, n - 1)", "range(1, min(n - 1, 50))"),
        "a very large splinter group",
    ),
    "8-bit labels": (
        (
            "divisive",
            solution("divisive"),
            "    return labels",
            "    return labels.astype(np.uint8)",
        ),
        "hundreds of clusters",
    ),
    "16-bit labels": (
        ("silhouette", SILHOUETTE, SORTING, "    labels = labels.astype(np.int16)\n" + SORTING),
        "large labels",
    ),
    "a sample of 1,000": (
        (
            "silhouette",
            SILHOUETTE,
            SORTING,
            "    points, labels = points[:1000], labels[:1000]\n" + SORTING,
        ),
        "grows",
    ),
    "100 candidates": (
        (
            "kmeans-plusplus",
            SEEDING,
            DRAW,
            drawn_by("weights * (weights >= np.sort(weights)[-100:][0])"),
        ),
        "in a crowd",
    ),
    "a power of 1.7": (("kmeans-plusplus", SEEDING, DRAW, drawn_by("weights**0.85")), "in a crowd"),
}


def graded(grader, exercise, source, old, new):
    assert old in source
    return grader.grade(source.replace(old, new).encode(), "answer.py", exercise)


@pytest.mark.parametrize(("change", "lost"), LIMITED.values(), ids=LIMITED)
def test_a_limit_of_its_own_loses_marks(grader, change, lost):
    checks = graded(grader, *change).checks
    assert lost in next(check.name for check in checks if check.status != "passed")


def test_a_large_case_may_run_out_of_time_but_counts_only_with_the_rest(grader):
    stall = "    while k > 200: pass\n    return labels"
    slow = ("divisive", solution("divisive"), "    return labels")
    assert graded(grader, *slow, stall).score == 10
    checks = graded(grader, *slow, stall + " * (k != 7)").checks
    assert [c.status for c in checks if c.name == "hundreds of clusters"] == ["skipped"]


@pytest.mark.parametrize(
    "change",
    [
        (
            "kmeans-assign",
            ASSIGN,
            "points[:, None] - centroids",
            "np.float32(points[:, None] - centroids)",
        ),
        ("mst-linkage", PRIM, "np.inf", "np.finfo(np.float32).max"),
        ("kmeans-plusplus", SEEDING, DRAW, drawn_by("weights.astype(np.float32)")),
    ],
    ids=lambda change: change[0],
)
def test_float32_is_enough_at_every_scale(grader, change):
    assert graded(grader, *change).score == 10
