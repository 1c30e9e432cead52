"""The complexity verdict on the corpus, beside `big_O` and a plain time limit.

python benchmarks/complexity.py [--set NAME] [--match TEXT] [--runs N] [--busy] [--peers]
"""

import argparse
import contextlib
import multiprocessing
import os
import statistics
import time
from collections import Counter
from pathlib import Path

from rivals import big_o_exceeds, time_limit_exceeds

from grader.core.course import bundled_root, load_course
from grader.grading.grader import Grader
from grader.growth.verdict import GrowthCheck

CORPUS = Path(__file__).parent / "corpus"


def exceeds(path):
    return path.read_text().lstrip('"\n').startswith("exceeds")


def costly_lines(path):
    return [n for n, line in enumerate(path.read_text().split("\n"), 1) if "# costly" in line]


@contextlib.contextmanager
def cost_of_the_check():
    """Collects the processor seconds (judge and worker) and the worker's peak MB of each check."""
    costs, run = [], GrowthCheck.run

    def measured(self, learner):
        def clock():
            return time.process_time() + learner.seconds_spent["measuring"]

        before = clock()
        outcome = run(self, learner)
        costs.append((clock() - before, largest_child_mb()))
        return outcome

    GrowthCheck.run = measured
    try:
        yield costs
    finally:
        GrowthCheck.run = run


def largest_child_mb():
    def children(pid):
        return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()

    peaks = [0]
    for worker in (pid for parent in children(os.getpid()) for pid in children(parent)):
        status = Path(f"/proc/{worker}/status").read_text().partition("VmHWM:")[2].split()
        peaks.append(int(status[0]) / 1024 if status else 0)
    return max(peaks)


def spin():
    while os.getppid() != 1:
        sum(range(10**6))


def confusion(name, paths, says_exceeds):
    table = Counter((exceeds(path), says_exceeds[path]) for path in paths)
    cells = [table[truth, said] for truth in (False, True) for said in (False, True)]
    print(f"{name:<12}" + "".join(f"{cell:>18}" for cell in cells))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", default="*", help="a folder of the corpus")
    parser.add_argument("--match", default="", help="only paths that contain this")
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--busy", action="store_true", help="keep every core busy meanwhile")
    parser.add_argument("--peers", action="store_true", help="also run big_O and a time limit")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    paths = [p for p in sorted(CORPUS.glob(f"{options.set}/*/*.py")) if options.match in str(p)]
    for _ in range(os.cpu_count() * options.busy):
        multiprocessing.Process(target=spin, daemon=True).start()

    course = load_course(bundled_root())
    verdicts, named, seconds, peak = {path: [] for path in paths}, {}, {}, 0
    with Grader(course) as grader, cost_of_the_check() as costs:
        for path in paths * options.runs:
            costs.clear()
            result = grader.grade_file(path, path.parent.name)
            lost = [check for check in result.checks if check.status != "passed"]
            verdicts[path].append(any(check.kind == "complexity" for check in lost))
            line = result.complexity and result.complexity.line
            named[path] = line in costly_lines(path)
            spent = sum(cost for cost, _ in costs)
            seconds.setdefault(path.parent.name, []).append(spent)
            peak = max(peak, *(mb for _, mb in costs), 0)
            is_right = verdicts[path][-1] == exceeds(path) == named[path] and result.complexity
            if options.verbose or not is_right:
                said = " ".join(check.message for check in lost[:1]) or result.message or "within"
                mark = "ok  " if is_right else "MISS"
                print(f"{mark} {path.relative_to(CORPUS)} {spent:.2f} s: {said}", flush=True)

    print(f"\n{len(paths)} solutions")
    columns = ("within, passed", "within, FAILED", "exceeds, PASSED", "exceeds, caught")
    print(" " * 12 + "".join(f"{column:>18}" for column in columns))
    first = {path: runs[0] for path, runs in verdicts.items()}
    confusion("this grader", paths, first)
    sets = sorted({path.parts[-3] for path in paths})
    for name in sets if len(sets) > 1 else ():
        confusion(f" {name}", [path for path in paths if path.parts[-3] == name], first)
    if options.peers:
        for name, rival in (("big_O", big_o_exceeds), ("time limit", time_limit_exceeds)):
            with multiprocessing.Pool(maxtasksperchild=1) as pool:
                confusion(name, paths, dict(zip(paths, pool.map(rival, paths, chunksize=1))))
    caught = [path for path in paths if exceeds(path) and verdicts[path][0]]
    print(f"\ncostly line named: {sum(named[path] for path in caught)} of {len(caught)}")
    changed = sum(len(set(runs)) > 1 for runs in verdicts.values())
    print(f"verdicts that changed in {options.runs} runs: {changed}")
    print(f"largest worker: {peak:.0f} MB\nprocessor seconds for the check (median, worst):")
    for exercise, times in seconds.items():
        print(f"  {exercise:<22}{statistics.median(times):6.2f}{max(times):7.2f}")


if __name__ == "__main__":
    main()
