"""Time the K-Means references beside scikit-learn, one thread each, and print a Markdown table.

Run `python benchmarks/kmeans_references.py`; add `--shrink 10` for a quick look.
"""

import argparse
import runpy
import time
import tracemalloc
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from threadpoolctl import threadpool_limits

REFERENCE = Path(__file__).resolve().parent.parent / "reference"
D, K, UPDATES = 16, 32, 20


def reference(exercise_id, function):
    return runpy.run_path(str(REFERENCE / exercise_id / "solution.py"))[function]


def assignment(points):
    centroids, assign_clusters = points[:K], reference("kmeans-assign", "assign_clusters")
    # `predict` is scikit-learn's own assignment step.
    model = KMeans(K, init=centroids, max_iter=1).fit(centroids)
    return lambda: assign_clusters(points, centroids), lambda: model.predict(points)


def lloyd(points):
    centroids, kmeans = points[:K], reference("kmeans-lloyd", "kmeans")
    model = KMeans(K, init=centroids, max_iter=UPDATES, tol=0, algorithm="lloyd")
    return lambda: kmeans(points, centroids, UPDATES)[1], lambda: model.fit(points).labels_


def silhouette(points):
    labels = reference("kmeans-assign", "assign_clusters")(points, points[:K])
    score = reference("silhouette", "silhouette_score")
    return lambda: score(points, labels), lambda: silhouette_score(points, labels)


# Each job, with its n and the most that it may take as a multiple of scikit-learn's time.
JOBS = {
    "assignment": (assignment, 200_000, 1.5),
    f"Lloyd, {UPDATES} updates": (lloyd, 200_000, 1.5),
    "silhouette": (silhouette, 10_000, 1.0),
}


def cpu_seconds(function):
    started = time.process_time()
    function()
    return time.process_time() - started


def peak_megabytes(function):
    tracemalloc.start()
    function()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shrink", type=int, default=1, help="divide every n by this")
    parser.add_argument("--repeats", type=int, default=5, help="take the best of so many runs")
    options = parser.parse_args()
    print(f"d = {D}, k = {K}, one thread, least CPU time of {options.repeats} runs.\n")
    print("| job | n | reference ms | scikit-learn ms | ratio | target | peak MB | theirs MB |")
    print("| --- " * 8 + "|")
    for name, (prepare, n, target) in JOBS.items():
        n //= options.shrink
        both = prepare(np.random.default_rng(0).normal(size=(n, D)))
        np.testing.assert_allclose(*(function() for function in both), atol=1e-9)
        # Taking turns spreads any noise over both sides.
        rounds = [[cpu_seconds(function) for function in both] for _ in range(options.repeats)]
        ours, theirs = 1000 * np.min(rounds, axis=0)
        verdict = "met" if ours <= target * theirs else "MISSED"
        memory = " | ".join(f"{peak_megabytes(function):.0f}" for function in both)
        print(
            f"| {name} | {n:,} | {ours:.1f} | {theirs:.1f} | {ours / theirs:.2f} "
            f"| {target:g}, {verdict} | {memory} |"
        )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
