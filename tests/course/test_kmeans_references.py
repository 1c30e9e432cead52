"""The K-Means references, against SciPy and scikit-learn."""

import runpy
import tracemalloc

import numpy as np
import pytest
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import cdist
from scipy.stats import chi2_contingency
from sklearn import cluster, metrics
from support import ROOT
from threadpoolctl import threadpool_limits


def reference(exercise_id, function):
    return runpy.run_path(str(ROOT / "reference" / exercise_id / "solution.py"))[function]


assign_clusters = reference("kmeans-assign", "assign_clusters")
update_centroids = reference("kmeans-update", "update_centroids")
kmeans = reference("kmeans-lloyd", "kmeans")
kmeans_plusplus = reference("kmeans-plusplus", "kmeans_plusplus")
inertia, elbow = reference("inertia-elbow", "inertia"), reference("inertia-elbow", "elbow")
silhouette_score = reference("silhouette", "silhouette_score")


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """Idle threads spin, which is slow beside other tests."""
    with threadpool_limits(1):
        yield


@pytest.fixture(params=[(40, 1, 3), (1500, 2, 7), (1100, 9, 260)], ids=str)
def data(request):
    """Points and starting centroids, on a grid that survives each move below without rounding."""
    n, d, k = request.param
    points = np.round(np.random.default_rng(n).normal(size=(n, d)) * 2**16) / 2**16
    return points, points[:k]


@pytest.fixture(
    params=[(1, 0), (1, 2**30), (2**40, 0), (2**-40, 0)], ids=["plain", "far", "huge", "tiny"]
)
def frame(request):
    """A scale and an offset. The libraries always get the plain data."""
    return request.param


def test_assignment_matches_scipy(data, frame):
    moved = [array * frame[0] + frame[1] for array in data]
    assert (assign_clusters(*moved) == cdist(*data).argmin(axis=1)).all()


def test_update_matches_scipy_and_keeps_an_unused_centroid(data, frame):
    (points, centroids), (scale, offset) = data, frame
    centroids = np.vstack([centroids, centroids[0] + 99])
    with pytest.warns(UserWarning, match="empty"):
        means, labels = kmeans2(points, centroids, iter=1, minit="matrix")
    found = update_centroids(points * scale + offset, labels, centroids * scale + offset)
    np.testing.assert_allclose((found - offset) / scale, means, atol=1e-6 if offset else 1e-12)


@pytest.mark.parametrize("max_iter", [1, 3, 300])
def test_lloyd_and_inertia_match_scikit_learn(data, frame, max_iter):
    (points, centroids), (scale, offset) = data, frame
    model = cluster.KMeans(len(centroids), init=centroids, max_iter=max_iter, tol=0).fit(points)
    moved = points * scale + offset
    found, labels = kmeans(moved, centroids * scale + offset, max_iter)
    assert (labels == model.labels_).all()
    np.testing.assert_allclose((found - offset) / scale, model.cluster_centers_, atol=1e-6)
    assert inertia(moved, labels, found) / scale**2 == pytest.approx(model.inertia_)


def test_seeding_has_the_distribution_of_scikit_learns_with_one_trial():
    points = np.array([[0.0, 0], [1, 2], [4, 1], [6, 6]])
    rng, state = np.random.default_rng(0), np.random.RandomState(0)
    ours = [kmeans_plusplus(points + 2**30, 3, rng) - 2**30 for _ in range(700)]
    theirs = [
        cluster.kmeans_plusplus(points, 3, n_local_trials=1, random_state=state)[0]
        for _ in range(700)
    ]
    _, outcomes = np.unique(ours + theirs, axis=0, return_inverse=True)
    counts = [np.bincount(half, minlength=outcomes.max() + 1) for half in outcomes.reshape(2, -1)]
    assert chi2_contingency(counts).pvalue > 0.001


def test_the_elbow_of_scikit_learns_inertias_is_the_number_of_blobs(course):
    points = course.module("exercises.kmeans_samples").three_blobs()
    fits = [cluster.KMeans(k, n_init=3, random_state=0).fit(points) for k in range(1, 9)]
    assert elbow(np.array([fit.inertia_ for fit in fits])) == 3


def test_silhouette_matches_scikit_learn(data, frame):
    points, labels = data[0], 5 * cdist(*data).argmin(axis=1) + 2
    expected = metrics.silhouette_score(cdist(points, points), labels, metric="precomputed")
    found = silhouette_score(points * frame[0] + frame[1], labels)
    assert found == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize("spread", [0, 1e-9, 1e-4])
def test_silhouette_is_right_for_clusters_that_nearly_or_quite_coincide(spread):
    rng = np.random.default_rng(1)
    points = np.repeat(rng.normal(size=(3, 5)), 30, axis=0) + spread * rng.normal(size=(90, 5))
    labels = np.arange(90) // 15
    expected = metrics.silhouette_score(cdist(points, points), labels, metric="precomputed")
    assert silhouette_score(points, labels) == pytest.approx(expected, abs=1e-8)


def test_silhouette_holds_no_square_array():
    n = 4000
    points = np.random.default_rng(2).normal(size=(n, 3))
    tracemalloc.start()
    try:
        silhouette_score(points, np.arange(n) % 5)
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak_bytes < n * n


def test_the_benchmark_prints_a_row_for_each_job(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["benchmark", "--shrink", "50", "--repeats", "1"])
    runpy.run_path(str(ROOT / "benchmarks" / "kmeans_references.py"), run_name="__main__")
    rows = [line.split(" | ")[:2] for line in capsys.readouterr().out.splitlines()[-3:]]
    assert rows == [
        ["| assignment", "4,000"],
        ["| Lloyd, 20 updates", "4,000"],
        ["| silhouette", "200"],
    ]
