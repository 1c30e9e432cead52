"""`grade` beside nbgrader and otter-grader, whole processes, in one run.

python benchmarks/peers.py [--peers FOLDER] [--only check|bulk] [--size 200]

--peers is the `bin` folder of an environment with nbgrader, otter-grader and NumPy.
"""

import argparse
import csv
import io
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from classes import answers, write_class
from peer_courses import EXERCISE, five_case_course, nbgrader_course, otter_course, run

BIN = Path(sys.executable).parent
OTTER_BULK = """
import glob, multiprocessing
from otter.api import grade_submission
def score(path):
    return grade_submission(path, "autograder.zip", quiet=True).total
with multiprocessing.Pool(2) as pool:
    print(pool.map(score, glob.glob("submitted/*.ipynb"), chunksize=1).count(10))
"""


def timed(action):
    started = time.perf_counter()
    outcome = action()
    return time.perf_counter() - started, outcome


def self_check(folder, peers, repeats):
    right = answers(EXERCISE, 1)
    student = right[0].student
    write_class(folder / "ours", EXERCISE, 1)
    nbgrader_course(folder / "nbgrader", peers, right)
    otter_course(folder / "otter", peers, right)
    commands = {
        "grade": ("ours", [BIN / "grade", f"{student}/{EXERCISE}.ipynb"], b"10 / 10"),
        "nbgrader validate": (
            "nbgrader",
            [peers / "nbgrader", "validate", f"submitted/{student}/ps1/work.ipynb"],
            b"Success",
        ),
        "otter check": (
            "otter",
            [peers / "otter", "check", f"submitted/{student}.ipynb"],
            b"passed",
        ),
    }
    times = {name: [] for name in commands}
    # In turns, so that all feel the same machine. The first round only warms the file cache.
    for _ in range(repeats + 1):
        for name, (where, command, success) in commands.items():
            seconds, done = timed(lambda: run(*command, cwd=folder / where))  # noqa: B023
            assert success in done.stdout, done.stdout
            times[name].append(seconds)
    medians = {name: statistics.median(seconds[1:]) for name, seconds in times.items()}
    print(f"Self-check of a right notebook, median of {repeats}")
    for name, seconds in medians.items():
        print(f"  {name:<28}{seconds:7.2f} s{seconds / medians['grade']:7.1f}x")
    process = subprocess.Popen(commands["grade"][1], cwd=folder / "ours", stdout=subprocess.DEVNULL)
    print(f"  the judge's peak memory     {os.wait4(process.pid, 0)[2].ru_maxrss / 1024:7.0f} MB")


def bulk(folder, peers, size, otter_size):
    made = write_class(folder / "class", EXERCISE, size)
    halves = [nbgrader_course(folder / f"nbgrader{i}", peers, made[i::2]) for i in range(2)]
    otter = otter_course(folder / "otter", peers, made[:otter_size])
    five = five_case_course(folder / "five")

    def ours(name, *options):
        run(BIN / "grade", "bulk", "class", "--out", name, "--jobs", 2, *options, cwd=folder)
        return lambda: full_marks((folder / name / "grades.csv").read_text("utf-8-sig"))

    def nbgrader():
        with ThreadPoolExecutor(2) as pool:
            list(
                pool.map(lambda half: run(peers / "nbgrader", "autograde", "ps1", cwd=half), halves)
            )
        return lambda: sum(map(exported, halves))

    def exported(half):
        run(peers / "nbgrader", "export", cwd=half)
        return full_marks((half / "grades.csv").read_text())

    def otter_api():
        done = run(peers / "python", "-c", OTTER_BULK, cwd=otter)
        return lambda: int(done.stdout.split()[-1])

    right = sum(answer.kind == "right" for answer in made)
    print(f"Bulk: {size} notebooks, {right} of them right, on two processes")
    baseline = None
    for name, action in {
        "nbgrader autograde": nbgrader,
        "otter's API": otter_api,
        "grade bulk, all checks": lambda: ours("all"),
        "grade bulk, the five cases": lambda: ours("few", "--course", five),
    }.items():
        seconds, count_full_marks = timed(action)
        count = len(made[:otter_size]) if action is otter_api else size
        seconds /= count
        baseline = baseline or seconds
        print(
            f"  {name:<28}{seconds:7.3f} s each{baseline / seconds:7.1f}x nbgrader"
            f"{count_full_marks():6} of {count} with full marks",
            flush=True,
        )


def full_marks(grades):
    rows = csv.DictReader(io.StringIO(grades))
    return sum(float(row["score"] or 0) == float(row["max_score"] or 1) for row in rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=Path, default=BIN)
    parser.add_argument("--only", choices=["check", "bulk"])
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--otter-size", type=int, help="give otter only so many of them")
    parser.add_argument("--repeats", type=int, default=7)
    options = parser.parse_args()
    # The peers start a kernel with whichever Python comes first.
    os.environ["PATH"] = f"{options.peers}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:
        if options.only != "bulk":
            self_check(Path(folder, "check"), options.peers, options.repeats)
        if options.only != "check":
            bulk(Path(folder, "bulk"), options.peers, options.size, options.otter_size)


if __name__ == "__main__":
    main()
