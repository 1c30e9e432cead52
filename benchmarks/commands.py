"""Wall time of whole commands: the quick ones, and `grade` and the check cell on every exercise.

python benchmarks/commands.py [--times 10] [--check-cell] [ID...]
"""

import argparse
import copy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat

from grader.authoring.notebooks import answered, run_in_kernel, to_bytes
from grader.core.course import bundled_root, load_course
from grader.grading.program import ANSWER

GRADE = Path(sys.executable).parent / "grade"
QUICK = (
    "--help",
    "list",
    "start nn-chain",
    "doctor",
    "handout kit",
    "gradescope nn-chain",
    "new x",
)
TIMED_CHECK = """
import time
started = time.perf_counter()
passed = check({functions})
print(time.perf_counter() - started, passed)
"""


def seconds(*arguments, cwd, exits):
    started = time.perf_counter()
    done = subprocess.run([GRADE, *arguments], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == exits, done.stdout + done.stderr
    return time.perf_counter() - started


def solutions(course, exercise):
    """By kind: the source, and the exit code that it must give."""
    folder = course.root / "reference" / exercise.id
    right, name = (folder / "solution.py").read_text(), exercise.functions[0]
    # The reference on inputs in reverse order: an answer of the right form, to another question.
    wrong = f"{right}\n_right = {name}\ndef {name}(a, *b): return _right(np.flip(a) * 1.5, *b)"
    slow = min(folder.glob("slow*.py"), default=None)
    return {
        "right": (right, 0),
        "other style": (min(folder.glob("alternative*.py")).read_text(), 0),
        "wrong": (wrong, 1),
        "too slow": (slow and slow.read_text(), 1),
        "hanging": (f"{right}\ndef {name}(*arguments):\n    while True: pass", 1),
    }


def enlarged(notebook, times):
    """With so many copies of each cell. The added code is edited, so none of it can be skipped."""
    cells = list(notebook.cells)
    for number in range(1, times):
        for cell in copy.deepcopy(cells):
            cell.id += f"-{number}"
            cell.source += f"\n# copy {number}"
            if ANSWER not in cell.metadata.get("tags", ()):
                notebook.cells.append(cell)
    return notebook


def command_times(course, exercise, times):
    with tempfile.TemporaryDirectory() as folder:
        for source, exits in solutions(course, exercise).values():
            if source:
                notebook = enlarged(answered(course, exercise, source), times)
                Path(folder, "a.ipynb").write_bytes(to_bytes(notebook))
            yield source and seconds("a.ipynb", cwd=folder, exits=exits)


def check_cell_times(course, exercise):
    """In one real kernel, so only the first pays for start-up."""
    notebook = answered(course, exercise, "pass")
    answer = next(i for i, c in enumerate(notebook.cells) if ANSWER in c.metadata.get("tags", ()))
    del notebook.cells[answer:]
    check = TIMED_CHECK.format(functions=", ".join(exercise.functions))
    kinds = solutions(course, exercise).values()
    for source, _ in kinds:
        notebook.cells += map(nbformat.v4.new_code_cell, (source, check) if source else ())
    run_in_kernel(course, notebook)
    printed = (cell.outputs[-1].text.split() for cell in notebook.cells if cell.source == check)
    for source, exits in kinds:
        if source:
            spent, passed = next(printed)
            assert (passed == "True") == (exits == 0), (exercise.id, source)
        yield source and float(spent)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*")
    parser.add_argument("--times", type=int, default=1, help="notebooks so many times as long")
    parser.add_argument("--check-cell", action="store_true", help="time `check`, not `grade`")
    options = parser.parse_args()
    course = load_course(bundled_root())
    exercises = [course.exercise(name) for name in options.ids] or course.exercises
    with tempfile.TemporaryDirectory() as folder:
        for command in QUICK if not sys.argv[1:] else ():
            print(f"grade {command:<20}{seconds(*command.split(), cwd=folder, exits=0):6.2f} s")
    print(" " * 22 + "".join(f"{kind:>13}" for kind in solutions(course, exercises[0])))
    for exercise in exercises:
        if options.check_cell:
            times = check_cell_times(course, exercise)
        else:
            times = command_times(course, exercise, options.times)
        row = "".join(f"{spent:13.2f}" if spent else " " * 13 for spent in times)
        print(f"{exercise.id:<22}{row}", flush=True)


if __name__ == "__main__":
    main()
