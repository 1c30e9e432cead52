"""How `grade bulk` scales: a large nn-chain class, ten times the size, a rerun and an export.

python benchmarks/scale.py                                  (the full sizes)
python benchmarks/scale.py --chains 20 --small 20 --large 200 --rerun 50
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from classes import write_class


class Run(NamedTuple):
    seconds: float
    # Of the coordinating process alone.
    peak_mb: float
    output: str


def grade(*args):
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start, peak = time.perf_counter(), 0.0
        command = [sys.executable, "-m", "grader", *map(str, args)]
        process = subprocess.Popen(command, stdout=output, stderr=errors)
        # wait4 would report the largest of its children too, so read its own high-water mark.
        while process.poll() is None:
            with suppress(OSError, IndexError):
                status = Path(f"/proc/{process.pid}/status").read_text()
                peak = int(status.split("VmHWM:")[1].split()[0]) / 1024
            time.sleep(0.02)
        seconds = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{errors.read()}")
        return Run(seconds, peak, output.read())


def grade_class(folder, exercise_id, count, jobs):
    """A first run, checked: every right answer has full marks and no other has."""
    answers = write_class(folder / "in", exercise_id, count)
    run = grade("bulk", folder / "in", "--out", folder / "out", "--jobs", jobs)
    with open(folder / "out" / "grades.csv", encoding="utf-8", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    for answer in answers:
        row = rows[answer.student]
        is_full = row["score"] == row["max_score"]
        if row["status"] != "graded" or is_full != (answer.kind == "right"):
            print(f"MISGRADED: {exercise_id}, a {answer.kind} answer: {row}", file=sys.stderr)
            misgraded.append(row)
    return run


misgraded = []


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--chains", type=int, default=1000, help="nn-chain submissions; 0 skips")
    parser.add_argument("--small", type=int, default=500, help="kmeans-assign submissions")
    parser.add_argument("--large", type=int, default=5000, help="and for comparison; 0 skips")
    parser.add_argument("--rerun", type=int, default=1000, help="for the rerun and the exports")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()

    def row(what, measured, target=""):
        print(f"| {what} | {measured} | {target} |", flush=True)

    print(f"{os.cpu_count()} cores, --jobs {options.jobs}, Python {sys.version.split()[0]}\n")
    row("what", "measured", "target")
    row("---", "---", "---")
    with tempfile.TemporaryDirectory() as scratch:
        if options.chains:
            run = grade_class(Path(scratch, "chains"), "nn-chain", options.chains, options.jobs)
            row(f"{options.chains:,} nn-chain", f"{run.seconds:.1f} s", "1,000 in 360 s")
        if options.large:
            each = []
            for name, count in (("small", options.small), ("large", options.large)):
                run = grade_class(Path(scratch, name), "kmeans-assign", count, options.jobs)
                each.append(run.seconds / count)
                row(f"{count:,} kmeans-assign, each", f"{1000 * each[-1]:.1f} ms")
            row("the larger against the smaller", f"{each[1] / each[0] - 1:+.0%}", "within 20%")
            row(f"coordinator at {count:,}", f"{run.peak_mb:.0f} MB", "under 500 MB at 5,000")
        if options.rerun:
            folder = Path(scratch, "chains" if options.rerun == options.chains else "rerun")
            if not folder.exists():
                grade_class(folder, "kmeans-assign", options.rerun, options.jobs)
            run = grade("bulk", folder / "in", "--out", folder / "out", "--jobs", options.jobs)
            if f" 0 graded now, {options.rerun} unchanged" not in run.output:
                sys.exit(f"The rerun graded again:\n{run.output}")
            row(f"unchanged rerun of {options.rerun:,}", f"{run.seconds:.2f} s", "1,000 under 3 s")
            for name in ("csv", "canvas", "moodle", "brightspace"):
                run = grade("export", folder / "out", "--format", name)
                row(f"export, {name}", f"{run.seconds:.2f} s", "1,000 under 1 s")
    row("misgraded", len(misgraded), "0")
    sys.exit(bool(misgraded))


if __name__ == "__main__":
    main()
