"""The model answers for the hierarchies, against SciPy, scikit-learn and fastcluster."""

import fastcluster
import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score

REDUCIBLE = ["single", "complete", "average", "ward"]
LINKAGES = [
    *((exercise, m) for exercise in ("naive-agglomerative", "nn-chain") for m in REDUCIBLE),
    ("mst-linkage", "single"),
    ("generic-linkage", "centroid"),
    ("generic-linkage", "median"),
]


@pytest.fixture
def reference(course):
    def function(exercise, position=0):
        name = course.exercise(exercise).functions[position]
        return getattr(course.module(f"reference.{exercise}.solution"), name)

    return function


@pytest.fixture
def build(reference):
    def linkage(exercise, method, points):
        arguments = [] if exercise == "mst-linkage" else [method]
        return reference(exercise)(cdist(points, points), *arguments)

    return linkage


def uniform(n, d):
    return np.random.default_rng(n).random((n, d))


@pytest.mark.parametrize(("exercise", "method"), LINKAGES)
def test_linkages_match_scipy_and_fastcluster(build, exercise, method):
    for n, d, scale in [(2, 1, 1), (3, 2, 1), (40, 1, 1e-9), (60, 3, 1e12), (90, 10, 1)]:
        points = uniform(n, d) * scale
        ours = build(exercise, method, points)
        for peer in (hierarchy, fastcluster):
            np.testing.assert_allclose(ours, peer.linkage(pdist(points), method), rtol=1e-7)


@pytest.mark.parametrize(("exercise", "method"), [p for p in LINKAGES if p[1] in REDUCIBLE])
def test_linkage_and_cut_match_scikit_learn(build, reference, exercise, method):
    points = uniform(100, 10)
    theirs = AgglomerativeClustering(5, linkage=method, compute_distances=True).fit(points)
    ours = build(exercise, method, points)
    np.testing.assert_array_equal(ours[:, :2], np.sort(theirs.children_))
    np.testing.assert_allclose(ours[:, 2], theirs.distances_)
    assert adjusted_rand_score(reference("cut-tree")(ours, 5), theirs.labels_) == 1


@pytest.mark.parametrize(("exercise", "method"), LINKAGES)
def test_linkages_are_valid_under_ties(course, build, exercise, method):
    replay, rng = course.module("reference.replay").replay, np.random.default_rng(0)
    for _ in range(25):
        points = rng.integers(0, 4, (rng.integers(2, 30), rng.integers(1, 4))) * 0.1
        replay(build(exercise, method, points), cdist(points, points), method)


@pytest.mark.parametrize("method", ["centroid", "median"])
def test_inversions_are_kept(build, method):
    assert np.diff(build("generic-linkage", method, uniform(60, 10))[:, 2]).min() < 0


@pytest.mark.parametrize("method", REDUCIBLE)
def test_cluster_distance_gives_scipys_heights(reference, method):
    points = uniform(30, 3)
    for node in hierarchy.to_tree(hierarchy.linkage(points, method), rd=True)[1][30:]:
        a, b = points[node.left.pre_order()], points[node.right.pre_order()]
        assert reference("linkage-criteria")(a, b, method) == pytest.approx(node.dist)


@pytest.mark.parametrize(
    ("exercise", "method"),
    [
        ("ward-update", "ward"),
        *(("lance-williams", m) for m in [*REDUCIBLE, "weighted", "centroid", "median"]),
    ],
)
def test_updates_give_scipys_heights(reference, exercise, method):
    n, arguments = 25, [] if exercise == "ward-update" else [method]
    condensed = pdist(uniform(n, 3))
    d, sizes = np.pad(squareform(condensed), (0, n - 1)), np.ones(2 * n - 1, dtype=int)
    for new, (a, b, height, size) in enumerate(hierarchy.linkage(condensed, method), n):
        i, j = int(a), int(b)
        assert d[i, j] == pytest.approx(height)
        step = d[i], d[j], d[i, j], sizes[i], sizes[j], sizes
        d[new] = d[:, new] = reference(exercise)(*step, *arguments)
        sizes[new] = size


def test_cuts_match_scipys_flat_clusters(reference):
    linkage = hierarchy.linkage(uniform(40, 2), "average")
    for row, height in enumerate(linkage[:, 2]):
        theirs = hierarchy.fcluster(linkage, height, "distance")
        assert adjusted_rand_score(reference("cut-tree", 0)(linkage, 39 - row), theirs) == 1
        assert adjusted_rand_score(reference("cut-tree", 1)(linkage, height), theirs) == 1


def test_cut_gives_k_clusters_through_inversions(reference):
    linkage = hierarchy.linkage(uniform(40, 10), "centroid")
    for k in range(1, 41):
        assert len(set(reference("cut-tree")(linkage, k))) == k
