"""The learner's source code, and where in the notebook each piece of it stands."""

import os
import sys
from collections.abc import Iterator
from types import TracebackType
from typing import Any, NamedTuple

from grader.core.text import printable
from grader.core.wire import Failure, Place

_MAX_FRAMES = 6
_getframe = sys._getframe


class Source(NamedTuple):
    text: str | bytes
    filename: str
    cell: int
    # For code compiled from a string: the line that compiled it.
    line: int | None = None


class Sources:
    def __init__(self) -> None:
        self.cells: dict[str, Source] = {}
        self.all: list[Source] = []
        self._home = os.getcwd()

    def add_cell(self, source: Source) -> None:
        self.cells[source.filename] = source
        self.all.append(source)

    def follow_compiling(self) -> None:
        """Also collect what the cells give to `exec`, or write to a file and import."""
        seen = set()

        def hook(event: str, args: tuple[Any, ...]) -> None:
            if event == "compile" and isinstance(args[0], (str, bytes)) and args not in seen:
                frame: Any = _getframe(1)
                own_file = str(args[1]).startswith(self._home)
                while own_file and frame and frame.f_code.co_filename not in self.cells:
                    frame = frame.f_back
                if frame and (cell := self.cells.get(frame.f_code.co_filename)):
                    seen.add(args)
                    self.all.append(Source(args[0], str(args[1]), cell.cell, frame.f_lineno))

        sys.addaudithook(hook)

    def place(self, source: Source, line: int, text: str) -> Place:
        """Where to cite a line. Code in a string is looked for among the cells' lines."""
        if source.line is None:
            return Place(source.cell, line)
        for cell in self.cells.values():
            for number, candidate in enumerate(str(cell.text).split("\n"), 1):
                if text.strip() == candidate.strip():
                    return Place(cell.cell, number)
        return Place(source.cell, source.line)

    def describe(self, error: BaseException) -> Failure:
        places = list(self._places(error.__traceback__))
        try:
            text = error.msg if isinstance(error, SyntaxError) else str(error)
            text = printable(text, 500)
        except BaseException:
            text = ""
        kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
        return Failure(printable(kind, 100), text, places[-_MAX_FRAMES:])

    def _places(self, traceback: TracebackType | None) -> Iterator[Place]:
        last = None
        while traceback is not None:
            source = self.cells.get(traceback.tb_frame.f_code.co_filename)
            if source and (place := Place(source.cell, traceback.tb_lineno or 1)) != last:
                last = place
                yield place
            traceback = traceback.tb_next
