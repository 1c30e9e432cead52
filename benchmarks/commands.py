"""Wall time of whole commands: the quick ones, and `grade` on every exercise.

python benchmarks/commands.py [ID...]
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from grader.authoring.notebooks import answered, to_bytes
from grader.core.course import bundled_root, load_course

GRADE = Path(sys.executable).parent / "grade"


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
    wrong = f"{right}\n_right = {name}\n{name} = lambda a, *b: _right(np.flip(a) * 1.5, *b)"
    slow = min(folder.glob("slow*.py"), default=None)
    return {
        "right": (right, 0),
        "other style": (min(folder.glob("alternative*.py")).read_text(), 0),
        "wrong": (wrong, 1),
        "too slow": (slow and slow.read_text(), 1),
        "hanging": (f"{right}\ndef {name}(*arguments):\n    while True: pass", 1),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*")
    course = load_course(bundled_root())
    exercises = [course.exercise(name) for name in parser.parse_args().ids] or course.exercises
    with tempfile.TemporaryDirectory() as folder:
        for command in ("--help", "list", "start nn-chain", "doctor", "handout kit", "new x"):
            print(f"grade {command:<16}{seconds(*command.split(), cwd=folder, exits=0):6.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        print(" " * 22 + "".join(f"{kind:>13}" for kind in solutions(course, exercises[0])))
        for exercise in exercises:
            row = f"{exercise.id:<22}"
            for source, exits in solutions(course, exercise).values():
                if source:
                    Path(folder, "a.ipynb").write_bytes(
                        to_bytes(answered(course, exercise, source))
                    )
                row += (
                    f"{seconds('a.ipynb', cwd=folder, exits=exits):13.2f}" if source else " " * 13
                )
            print(row, flush=True)


if __name__ == "__main__":
    main()
