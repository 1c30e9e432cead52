"""A program made of functions that exist already, as in a running notebook."""

import io
import linecache
import marshal
from collections.abc import Callable, Mapping
from types import CodeType
from typing import Any

import cloudpickle

from grader.core.course import Course, Exercise
from grader.core.errors import UserError
from grader.core.wire import Cell, Program

CellNumber = Callable[[str], int | None]


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Keeps each code object's file name, which cloudpickle drops, so that lines can be cited."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.filenames: dict[str, None] = {}

    def reducer_override(self, item: Any) -> Any:
        if isinstance(item, CodeType):
            self.filenames[item.co_filename] = None
            return marshal.loads, (marshal.dumps(item),)
        return super().reducer_override(item)


def live_program(
    course: Course,
    exercise: Exercise,
    functions: Mapping[str, Callable[..., Any]],
    cell_number: CellNumber = lambda filename: None,
) -> Program:
    buffer = io.BytesIO()
    pickler = _Pickler(buffer)
    try:
        pickler.dump(dict(functions))
    except Exception as error:
        raise UserError(
            f"Your function uses a global variable that cannot be copied for checking ({error})."
        ) from None
    cells = [
        Cell(cell_number(name) or position, "".join(linecache.getlines(name)), filename=name)
        for position, name in enumerate(pickler.filenames, 1)
    ]
    return Program(exercise.functions, cells, course.forbidden, course.allowed, buffer.getvalue())
