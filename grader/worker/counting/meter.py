"""Swapping the learner's functions for counting twins, for the length of one call."""

import ast
import gc
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import CodeType, FunctionType
from typing import Any

from grader.core.text import printable
from grader.core.wire import CountedCall, Counts
from grader.worker.constants import bind_constants
from grader.worker.counting.calls import CallProbe
from grader.worker.counting.rewrite import Rewriter
from grader.worker.counting.tally import Tally
from grader.worker.magics import parse_cell
from grader.worker.sources import Source, Sources

_MAX_SITES = 4000


class Meter:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._known_sources = 0
        self._unprepared: dict[str, list[Source]] = {}
        self._tallies: list[Tally] = []
        self._twins: dict[object, CodeType] = {}
        self._counted: dict[int, CodeType] = {}
        self._evaluated: dict[object, CodeType] = {}
        self._functions: list[FunctionType] | None = None
        self._originals: list[tuple[FunctionType, CodeType]] = []

    @contextmanager
    def running(self, request: CountedCall, graded: object) -> Iterator[None]:
        if self._functions is None:
            everything = (graded, *gc.get_objects())
            self._functions = [
                item
                for item in everything
                if type(item) is FunctionType and self._twin(item.__code__)
            ]
        for tally in self._tallies:
            tally.reset()
        by_id = dict(enumerate(self._tallies))
        if request.watch in by_id:
            by_id[request.watch].limit = request.max_work
        unfinished = {by_id[site] for site in request.sample if site in by_id}
        for tally in unfinished:
            tally.sampling = unfinished
        for function in self._functions:
            self.adopt(function)
        try:
            yield
        finally:
            self._functions = [function for function, _ in self._originals]
            while self._originals:
                function, original = self._originals.pop()
                function.__code__ = original

    def counts(self) -> Counts:
        sites = [t.as_site(index) for index, t in enumerate(self._tallies) if t.work or t.guess]
        sites.sort(key=lambda site: -(site.work + site.guess))
        cut_short = any(t.work > t.limit or t.sampling == set() for t in self._tallies)
        return Counts(sites[:_MAX_SITES], cut_short)

    def adopt(self, function: FunctionType) -> bool:
        """Give the function its counting twin if it has one, and say whether it counts."""
        code = function.__code__
        if id(code) not in self._counted:
            twin = self._twin(code)
            if twin is None or twin.co_freevars != code.co_freevars:
                return False
            self._originals.append((function, code))
            function.__code__ = twin
        return True

    def counted_twin(self, code: Any, mode: str, tally: Tally) -> Any:
        """What to give `eval` or `exec` in place of `code`."""
        if isinstance(code, CodeType):
            return self._twin(code) or code
        if isinstance(code, str) and (code, mode) not in self._evaluated:
            source = Source(code.strip(), "<string>", tally.place.cell, tally.place.line)
            self._evaluated[code, mode] = self._prepare(source, mode)
        return self._evaluated.get((code, mode), code)

    def _twin(self, code: CodeType) -> CodeType | None:
        """A source is rewritten only once some of its code is wanted."""
        for source in self._sources.all[self._known_sources :]:
            self._unprepared.setdefault(source.filename, []).append(source)
        self._known_sources = len(self._sources.all)
        if code.co_filename not in self._unprepared:
            return None
        while waiting := self._unprepared[code.co_filename]:
            source = waiting.pop(0)
            # Compiled text does not say whether it was an expression or statements.
            for mode in ("exec", "eval") if source.line else ("exec",):
                with suppress(SyntaxError, ValueError, RecursionError):
                    self._prepare(source, mode)
        return self._twins.get(_identity(code))

    def _prepare(self, source: Source, mode: str) -> CodeType:
        text = source.text if isinstance(source.text, str) else source.text.decode()
        lines = text.encode(errors="replace").split(b"\n")

        def new_tally(node: Any, is_loop: bool) -> Tally:
            line = b"".join(lines[node.lineno - 1 : node.lineno])
            end = node.end_col_offset if node.end_lineno == node.lineno else None
            excerpt = line[node.col_offset : end].decode(errors="replace").strip()
            place = self._sources.place(source, node.lineno, line.decode(errors="replace"))
            self._tallies.append(Tally(place, printable(excerpt, 80), is_loop))
            return self._tallies[-1]

        def compiled(tree: Any) -> CodeType:
            flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
            code: CodeType = compile(tree, source.filename, mode, flags, dont_inherit=True)
            return code

        rewriter = Rewriter(new_tally, lambda tally: CallProbe(tally, self).stand_in)
        with warnings.catch_warnings(action="ignore"):
            tree: ast.AST
            if mode == "eval":
                tree = ast.parse(text, mode="eval")
            else:
                tree = parse_cell(text, source.filename)
            plain = compiled(tree)
            counting = bind_constants(compiled(rewriter.visit(tree)), rewriter.objects)
        for original, twin in zip(_walk(plain), _walk(counting), strict=True):
            self._twins[_identity(original)] = twin
            self._counted[id(twin)] = twin
        return counting


def _walk(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _walk(constant)


def _identity(code: CodeType) -> object:
    """The same for one piece of source, whether compiled alone or with its whole cell."""
    ends = [(line, column) for _, line, _, column in code.co_positions() if line and column]
    return code.co_filename, code.co_qualname, code.co_firstlineno, max(ends, default=None)
