"""Comparing a file with the course's handouts, to tell whether it holds any work."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from grader.core.course import Course, Exercise
from grader.core.errors import Unreadable
from grader.grading.identify import identify, written_in
from grader.grading.names import functions_in
from grader.grading.notebook import Notebook, parse_notebook

# By the file's bytes, so an edited handout is read again.
_parse_handout = lru_cache(maxsize=256)(parse_notebook)


class _Outline(NamedTuple):
    written: set[str]
    stubs: set[str]


def handout(course: Course, exercise: Exercise) -> Notebook:
    path = course.handout(exercise)
    return _parse_handout(path.read_bytes(), path.name)


def exercise_of(course: Course, notebook: Notebook, filename: str) -> Exercise:
    """Raises `Unreadable` if it cannot be told."""
    return identify(course, notebook, filename, partial(handout, course))


def is_untouched(course: Course, data: bytes, filename: str) -> bool:
    """Whether its code is exactly a handout's."""
    try:
        return _code(parse_notebook(data, filename)) in map(_code, _handouts(course))
    except Unreadable:
        return False


def is_unanswered(course: Course, exercise_id: str | None, data: bytes, filename: str) -> bool:
    """Whether it is another exercise's notebook, or has the stubs and no function of its own."""
    try:
        notebook = parse_notebook(data, filename)
        exercise = exercise_of(course, notebook, filename)
        original = handout(course, exercise)
    except (Unreadable, OSError):
        return False
    if _code(notebook) == _code(original):
        return True
    own, given = _outline(notebook), _outline(original)
    if exercise.id != exercise_id:
        wanted = {name for e in course.exercises if e.id == exercise_id for name in e.functions}
        return wanted.isdisjoint(own.written - given.written)
    return own.stubs == given.stubs and own.written <= given.written and bool(own.stubs)


def _code(notebook: Notebook) -> list[str]:
    return list(filter(None, (cell.source.strip() for cell in notebook.code)))


def _outline(notebook: Notebook) -> _Outline:
    written = written_in(notebook.code)
    defined = {name for source in _code(notebook) for name in functions_in(source)}
    return _Outline(written, defined - written)


def _handouts(course: Course) -> Iterator[Notebook]:
    return (handout(course, e) for e in course.exercises if course.handout(e).is_file())
