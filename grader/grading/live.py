"""A program made of functions that exist already, as in a running notebook."""

import io
import linecache
import marshal
import os
import sys
from collections.abc import Callable, Mapping
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any

import cloudpickle

from grader.core.course import Course, Exercise
from grader.core.errors import UserError
from grader.core.wire import Cell, Program
from grader.worker.magics import Shell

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
        if hasattr(item, "cache_parameters") and item.__module__ == "__main__":
            # The cache itself would travel by name, and the worker has no such name.
            return _cached, (item.__wrapped__, item.cache_parameters())
        if isinstance(item, io.TextIOBase) and (item.closed or item.writable()):
            return io.StringIO, ()
        if type(item).__name__.endswith("InteractiveShell"):
            return Shell, ()
        return super().reducer_override(item)


def _cached(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    return lru_cache(**options)(function)


def _own_modules(course: Course) -> list[ModuleType]:
    """The course's, and the files beside the notebook. A worker can import neither."""
    here = os.getcwd()
    return [
        module
        for name, module in list(sys.modules.items())
        if name == course.package
        or getattr(module, "__file__", None) == os.path.join(here, f"{name}.py")
    ]


def live_program(
    course: Course,
    exercise: Exercise,
    functions: Mapping[str, Callable[..., Any]],
    cell_number: CellNumber = lambda filename: None,
) -> Program:
    for module in _own_modules(course):
        cloudpickle.register_pickle_by_value(module)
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
