"""What a notebook imports: `check` and `helpers`."""

import atexit
import os
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import click
from IPython import get_ipython
from IPython.display import display

from grader.core.course import Course, Exercise, bundled_root, load_course
from grader.core.errors import UserError
from grader.core.result import Result
from grader.feedback.page import render_fragment
from grader.feedback.terminal import render_terminal
from grader.grading.grader import Grader
from grader.grading.live import live_program


def check(*functions: Callable[..., Any], exercise: str | None = None) -> bool:
    """Run the public checks on an exercise's functions, show the feedback, and say if all passed.

    The functions are copied to another process, so an endless loop cannot hang the notebook.
    """
    course = _course()
    defined = vars(sys.modules["__main__"])
    by_name = {_name_of(function, course, defined): function for function in functions}
    found = course.exercise(exercise) if exercise else _exercise_of(course, by_name)
    if not by_name.keys() <= set(found.functions):
        by_name = dict(zip(found.functions, functions))
    # An exercise's other functions are checked too, if the notebook has them.
    by_name = {
        name: defined[name] for name in found.functions if callable(defined.get(name))
    } | by_name
    program = live_program(course, found, by_name, _execution_count)
    try:
        result = _grader(course).grade_program(found, program)
    except KeyboardInterrupt:
        # It may have been cut off in mid-conversation with its workers.
        _grader(course).close()
        _grader.cache_clear()
        raise
    _show(result)
    return result.exit_code == 0


def helpers(name: str) -> ModuleType:
    """The course's module `exercises/<name>.py`, for pictures and widgets."""
    return _course().module(f"exercises.{name}")


def _course() -> Course:
    return load_course(Path(os.environ.get("GRADE_COURSE") or bundled_root())).public_part()


@cache
def _grader(course: Course) -> Grader:
    grader = Grader(course)
    atexit.register(grader.close)
    return grader


def _name_of(function: object, course: Course, defined: dict[str, Any]) -> str:
    """An alias, or a decorator, can give it a graded name that it does not know itself."""
    own = getattr(function, "__name__", "")
    graded = (name for exercise in course.exercises for name in exercise.functions)
    return next((name for name in graded if name != own and defined.get(name) is function), own)


def _exercise_of(course: Course, functions: dict[str, Callable[..., Any]]) -> Exercise:
    if not functions or not all(map(callable, functions.values())):
        raise UserError("Pass the function itself, without calling it: check(my_function).")
    names = set(functions)
    for exercise in course.exercises:
        if names & set(exercise.functions):
            return exercise
    raise UserError(
        f"No exercise asks for {', '.join(sorted(names))}. Check the spelling, or say which "
        'exercise it is: check(my_function, exercise="...").'
    )


def _execution_count(filename: str) -> int | None:
    """The number that stands beside the cell in the notebook."""
    shell = get_ipython()
    name = shell and getattr(shell.compile, "format_code_name", lambda _: None)(filename)
    number = re.search(r"\[(\d+)\]", name[1]) if name else None
    return int(number[1]) if number else None


def _show(result: Result) -> None:
    text = render_terminal(result)
    if get_ipython() is None:
        click.echo(text)
    else:
        bundle = {"text/html": render_fragment(result), "text/plain": click.unstyle(text)}
        display(bundle, raw=True)  # type: ignore[no-untyped-call]
