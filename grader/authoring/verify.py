"""Proving an exercise sound, one claim at a time."""

import re
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from grader.authoring.notebooks import answered, read_handout, run_in_kernel, to_bytes
from grader.checks.key import KnownMistake
from grader.checks.suite import Graded, Suite
from grader.core.course import Exercise
from grader.core.errors import CourseError, UserError
from grader.core.result import Result
from grader.grading.grader import Grader
from grader.grading.live import live_program


class Claim(NamedTuple):
    statement: str
    # Empty if the claim holds.
    problem: str = ""


def verify(
    grader: Grader, exercise: Exercise, *, kernel: bool = True, solved_folder: Path | None = None
) -> Iterator[Claim]:
    course = grader.course
    if not course.has_reference:
        raise UserError("This is a learner's kit. Verifying needs the course's reference/ folder.")
    try:
        suite = grader.marking(exercise).suite
        yield from _solutions(grader, exercise, suite)
        for graded in suite.functions:
            for mistake in graded.key.mistakes if graded.key else ():
                yield _mistake(grader, suite, graded, mistake)
        if kernel:
            yield from _notebooks(grader, exercise, solved_folder)
    except Exception as error:
        if type(error) is UserError:
            raise
        yield Claim("the exercise's own code runs", _authors_traceback(error, course.root))


def _solutions(grader: Grader, exercise: Exercise, suite: Suite) -> Iterator[Claim]:
    folder = grader.course.root / "reference" / exercise.id

    def graded(path: Path) -> tuple[Result, list[str]]:
        source = path.read_text(encoding="utf-8").strip()
        notebook = to_bytes(answered(grader.course, exercise, source))
        return _sound(grader, grader.grade(notebook, "solved.ipynb", exercise.id)), source.split(
            "\n"
        )

    pools = {check.pool for check in suite.checks}
    lacking = "" if {"hidden", "agreement"} <= pools else "Call `key.case` and `key.agrees_on`."
    yield Claim("there are hidden cases and a property against the reference", lacking)
    alternatives, slow = sorted(folder.glob("alternative*.py")), sorted(folder.glob("slow*.py"))
    for path in (folder / "solution.py", *alternatives):
        yield Claim(f"{path.name} gets full marks", _losses(graded(path)[0]))
    if not alternatives:
        yield Claim("a second solution gets full marks", f"Write one in {folder}/alternative.py.")
    yield Claim("the stub gets 0", _stub_problem(grader, suite))
    for path in slow:
        yield Claim(f"{path.name} is right, but too slow", _not_caught(*graded(path)))
    if suite.growth_points and not slow:
        yield Claim("a solution that is too slow is caught", f"Write one in {folder}/slow.py.")


def _sound(grader: Grader, result: Result) -> Result:
    if result.status == "error" and grader.last_error:
        raise grader.last_error
    return result


def _stub_problem(grader: Grader, suite: Suite) -> str:
    stubs = "".join("".join(cell.source.split()) for cell in grader.handout(suite.exercise).code)
    for task in (graded.task for graded in suite.functions):
        if "def" + "".join(task.signature.split()) not in stubs:
            return f"No cell of the handout has `def {task.signature}`."
    stub = grader.grade_file(grader.course.handout(suite.exercise), suite.exercise.id)
    return "" if stub.score == 0 else f"It gets {stub.score}. {stub.message}"


def _losses(result: Result, but: str = "") -> str:
    lost = [c for c in result.checks if c.status != "passed" and c.kind != but]
    if result.status != "graded":
        return result.message
    return "\n".join(f"{check.name}: {check.message}" for check in lost[:3])


def _not_caught(result: Result, lines: list[str]) -> str:
    if problem := _losses(result, but="complexity"):
        return problem
    if not result.complexity or result.complexity.verdict != "exceeds":
        return _losses(result) or "It passes the complexity check. Add a worst case to `scales`."
    marked = [number for number, line in enumerate(lines, 1) if "# costly" in line]
    if marked and result.complexity.line not in marked:
        return f"Line {result.complexity.line} is blamed, which is not marked `# costly`."
    return ""


def _mistake(grader: Grader, suite: Suite, graded: Graded, mistake: KnownMistake) -> Claim:
    statement = f'{mistake.name} fails "{mistake.caught_by}" and gets its hint'
    functions = {g.task.function: g.key.reference for g in suite.functions if g.key}
    functions[graded.task.function] = mistake.function
    program = live_program(grader.course, suite.exercise, functions)
    result = _sound(grader, grader.grade_program(suite.exercise, program))
    named = [c for c in result.checks if c.name == suite.title(graded, mistake.caught_by)]
    if not named or named[0].status != "failed":
        return Claim(statement, "It passes that check." if named else "No check has that title.")
    recognised = [known.name for known in result.mistakes]
    if recognised != [mistake.name]:
        return Claim(statement, f"It is taken for: {', '.join(recognised) or 'no known mistake'}.")
    return Claim(statement)


def _notebooks(grader: Grader, exercise: Exercise, solved_folder: Path | None) -> Iterator[Claim]:
    course = grader.course
    blank = read_handout(course, exercise)
    yield Claim("the blank notebook runs top to bottom", _kernel_problem(grader, blank))
    solution = course.root / "reference" / exercise.id / "solution.py"
    solved = answered(course, exercise, solution.read_text(encoding="utf-8"))
    problem = _kernel_problem(grader, solved) or _check_cell_problem(solved)
    yield Claim("the solved notebook runs top to bottom and passes its check cell", problem)
    if solved_folder and not problem:
        solved_folder.mkdir(parents=True, exist_ok=True)
        (solved_folder / f"{exercise.id}-solved.ipynb").write_bytes(to_bytes(solved))


def _kernel_problem(grader: Grader, notebook: Any) -> str:
    try:
        run_in_kernel(grader.course, notebook)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        return "\n".join(click.unstyle(str(error)).strip().splitlines()[-15:])
    return ""


def _check_cell_problem(notebook: Any) -> str:
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = "\n".join(output.get("data", {}).get("text/plain", "") for output in outputs)
    score = re.search(r"^Public checks: (\S+) / (\S+)$", shown, re.MULTILINE)
    if score is None:
        return "No cell shows the result of `check`."
    return "" if score[1] == score[2] else shown


def _authors_traceback(error: Exception, root: Path) -> str:
    if isinstance(error, CourseError):
        return str(error)
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if not _is_ours(f.filename, root)
    ]
    return "".join(
        [*traceback.format_list(frames), *traceback.format_exception_only(error)]
    ).strip()


def _is_ours(filename: str, root: Path) -> bool:
    return not any(
        Path(filename).is_relative_to(root / part) for part in ("exercises", "reference")
    )
