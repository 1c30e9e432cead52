"""Every valid solution in the course, under other course seeds: none may lose a mark.

python benchmarks/seeds.py [--seeds 20] [ID...]
"""

import argparse

from msgspec.structs import replace

from grader.core.course import bundled_root, load_course
from grader.grading.grader import Grader


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*")
    parser.add_argument("--seeds", type=int, default=20)
    options = parser.parse_args()
    course = load_course(bundled_root())
    exercises = [course.exercise(name) for name in options.ids] or course.exercises
    runs = losses = 0
    for seed in range(100, 100 + options.seeds):
        with Grader(replace(course, seed=seed), private_seed=f"private {seed}") as grader:
            for exercise in exercises:
                folder = course.root / "reference" / exercise.id
                for path in (folder / "solution.py", *sorted(folder.glob("alternative*.py"))):
                    result = grader.grade_file(path, exercise.id)
                    runs, losses = runs + 1, losses + bool(result.exit_code)
                    if result.exit_code:
                        said = [c.message for c in result.checks if c.status != "passed"]
                        print(f"seed {seed}, {exercise.id}/{path.name}: {said or result.message}")
    print(f"{runs} gradings under {options.seeds} seeds; {losses} lost a mark")


if __name__ == "__main__":
    main()
