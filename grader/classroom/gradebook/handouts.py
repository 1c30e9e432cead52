"""Telling a handout that came back without any work in it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from grader.core.course import Course
from grader.core.errors import Unreadable
from grader.grading.identify import written_in
from grader.grading.names import functions_in
from grader.grading.notebook import parse_notebook


class _Outline(NamedTuple):
    code: tuple[str, ...]
    written: set[str]
    stubs: set[str]


def is_untouched(course: Course, data: bytes, filename: str) -> bool:
    """Whether its code is exactly a handout's."""
    own = _outline(data, filename)
    return own is not None and any(own.code == handout.code for handout in _handouts(course))


def is_unanswered(course: Course, data: bytes, filename: str) -> bool:
    """Whether it has a handout's stubs and no function of its own, whatever else has changed."""
    own = _outline(data, filename)
    return own is not None and any(
        own.code == handout.code
        or (own.stubs and own.stubs == handout.stubs and own.written <= handout.written)
        for handout in _handouts(course)
    )


def _outline(data: bytes, filename: str) -> _Outline | None:
    try:
        cells = parse_notebook(data, filename).code
    except Unreadable:
        return None
    code = tuple(filter(None, (cell.source.strip() for cell in cells)))
    written = written_in(cells)
    return _Outline(code, written, {name for each in code for name in functions_in(each)} - written)


_handout_outline = lru_cache(maxsize=256)(_outline)


def _handouts(course: Course) -> Iterator[_Outline]:
    for path in map(course.handout, course.exercises):
        if path.is_file() and (outline := _handout_outline(path.read_bytes(), path.name)):
            yield outline
