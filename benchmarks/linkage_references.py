"""Time the fast linkages beside SciPy and fastcluster, one thread each; print a Markdown table.

Run `python benchmarks/linkage_references.py`; add `--sizes 500 1000` for a quick look.
Each side starts from the distances in its own form, square or condensed, and leaves them unchanged.
"""

import argparse
import runpy
import time
from functools import partial
from pathlib import Path

import fastcluster
import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform
from threadpoolctl import threadpool_limits

REFERENCE = Path(__file__).resolve().parent.parent / "reference"
# Each method goes to the algorithm that SciPy uses for it too.
EXERCISES = {
    "single": "mst-linkage",
    "complete": "nn-chain",
    "average": "nn-chain",
    "ward": "nn-chain",
    "centroid": "generic-linkage",
    "median": "generic-linkage",
}
# How many times as fast as SciPy the references aim to be, by n.
TARGETS = {4000: 1, 8000: 2}


def reference(method):
    exercise = EXERCISES[method]
    function = runpy.run_path(str(REFERENCE / exercise / "solution.py"))[exercise.replace("-", "_")]
    return function if method == "single" else partial(function, method=method)


def least_seconds(calls, repeats):
    """Taking turns spreads any noise over all sides. Their answers must agree."""
    seconds = np.empty((repeats, len(calls)))
    for repeat in range(repeats):
        answers = []
        for column, call in enumerate(calls):
            started = time.process_time()
            answers.append(call())
            seconds[repeat, column] = time.process_time() - started
        for answer in answers[1:]:
            np.testing.assert_allclose(answer, answers[0])
    return seconds.min(axis=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=list(TARGETS))
    parser.add_argument("--dimensions", type=int, default=10)
    parser.add_argument("--repeats", type=int, default=3, help="take the best of so many runs")
    options = parser.parse_args()
    print(
        f"Uniform points, d = {options.dimensions}, one thread, "
        f"least CPU time of {options.repeats} runs.\n"
    )
    print("| method | n | reference ms | SciPy ms | fastcluster ms | speed-up on SciPy | target |")
    print("| --- " * 7 + "|")
    for n in options.sizes:
        condensed = pdist(np.random.default_rng(0).random((n, options.dimensions)))
        square = squareform(condensed)
        for method, exercise in EXERCISES.items():
            calls = [partial(reference(method), square)]
            calls += [partial(peer.linkage, condensed, method) for peer in (hierarchy, fastcluster)]
            ours, scipy, fast = 1000 * least_seconds(calls, options.repeats)
            target = ""
            if n in TARGETS:
                target = f"{TARGETS[n]}, {'met' if scipy >= TARGETS[n] * ours else 'MISSED'}"
            print(
                f"| {method} (`{exercise}`) | {n:,} | {ours:.0f} | {scipy:.0f} | {fast:.0f} "
                f"| {scipy / ours:.2f} | {target} |",
                flush=True,
            )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
