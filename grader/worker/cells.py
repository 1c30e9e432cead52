"""Running a notebook's cells, one top-level statement at a time."""

import __future__

import ast
import inspect
import pickle
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from grader.core.syntax import is_only_timed, stub_name
from grader.core.wire import Cell, CellFailure, Load, Loaded, Place, Running
from grader.worker.magics import Shell, parse_cell
from grader.worker.quiet import Absorber
from grader.worker.sources import Source, Sources
from grader.worker.surroundings import Surroundings

_IMPORTS = (ast.Import, ast.ImportFrom)
_DEFINITIONS = (*_IMPORTS, ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)
# Code that raises these may well run on the learner's own machine.
_ENVIRONMENT_ERRORS = (ImportError, OSError, EOFError)
_MAX_FAILURES = 50


class Notebook:
    """The learner's namespace, and the last definition of each graded function."""

    def __init__(self, request: Load, sources: Sources, announce: Callable[[Running], None]):
        self.functions: dict[str, Callable[..., Any]] = {}
        self._request = request
        self._names = request.program.functions
        self._sources = sources
        self._announce = announce
        self._stubs: set[str] = set()
        self._last_seen: dict[str, object] = {}
        self._failures: dict[int, CellFailure] = {}
        self._waiting_for_names: list[tuple[int, ast.stmt]] = []
        self._surroundings: Surroundings | None = None
        self._disturbed = bool(request.skip)
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        sys.modules["__main__"] = module = ModuleType("__main__")
        self.namespace = vars(module)
        self.namespace.update(get_ipython=Shell, display=Absorber())

    def load(self) -> Loaded:
        program = self._request.program
        for index, cell in enumerate(program.cells):
            self._sources.add_cell(Source(cell.source, self._filename(index), cell.number))
            if not cell.filename:
                self._run_cell(index, cell)
        self._run_what_came_too_early()
        if self._surroundings:
            self._surroundings.restore("\n".join(cell.source for cell in program.cells))
        if program.pickled:
            self._unpickle(program.pickled)
        # A later `kmeans = KMeans()` must not take the name from the graded function.
        self.namespace.update(self.functions)
        stubs = sorted(self._stubs - self.functions.keys())
        return Loaded(list(self.functions), stubs, list(self._failures.values())[:_MAX_FAILURES])

    def _unpickle(self, functions: bytes) -> None:
        self._announce(Running(0, 0, is_import=True))
        try:
            self.functions = pickle.loads(functions)
        except Exception as error:
            self._failures[0] = CellFailure(0, 0, self._sources.describe(error), list(self._names))

    def _filename(self, index: int) -> str:
        return self._request.program.cells[index].filename or f"<cell-{index}>"

    def _run_cell(self, index: int, cell: Cell) -> None:
        if (index, 0) in self._request.skip:
            return
        self._announce(Running(index, 0))
        try:
            statements = parse_cell(cell.source, self._filename(index)).body
        except Exception as error:
            before = [name for name in self._names if f"def {name}" in cell.source]
            self._record(index, getattr(error, "lineno", None) or 1, error, before)
            return
        if cell.imports_only or self._request.definitions_only:
            kinds = _IMPORTS if cell.imports_only else (*_DEFINITIONS, ast.If, ast.Try)
            statements = [statement for statement in statements if isinstance(statement, kinds)]
        if is_only_timed(cell.source):
            # A kernel forgets the names that such a cell makes, so they replace nothing.
            statements = [statement for statement in statements if self._unbound(statement)]
        for position, statement in enumerate(statements):
            raised = self._run(index, statement)
            if raised is None:
                continue
            rest = statements[position + 1 :]
            lost = statements[position:] if isinstance(statement, ast.FunctionDef) else rest
            before = [name for name in self._names if any(name in _binds(s) for s in lost)]
            self._record(index, statement.lineno, raised, before)
            self._disturbed |= isinstance(raised, _ENVIRONMENT_ERRORS) or Absorber.used
            stop = bool(before) and not self._disturbed
            if isinstance(raised, NameError):
                self._waiting_for_names += [(index, s) for s in [statement, *rest]]
            if stop:
                return
            if not before:
                # A kernel would stop here. Go on only with what other cells may rely on.
                for later in rest:
                    if isinstance(later, _DEFINITIONS) and self._unbound(later):
                        self._run(index, later)
                return

    def _run_what_came_too_early(self) -> None:
        """Cells are often run out of order, so retry what lacked a name that exists by now."""
        failed = set()
        for index, statement in self._waiting_for_names:
            if index not in failed and self._unbound(statement) and self._retry(index, statement):
                failed.add(index)

    def _retry(self, index: int, statement: ast.stmt) -> BaseException | None:
        raised = self._run(index, statement)
        # A decorator from a package that only the learner has, such as a compiler or a profiler.
        if (
            isinstance(raised, NameError)
            and self._disturbed
            and isinstance(statement, ast.FunctionDef)
        ):
            statement.decorator_list = list(map(_changes_nothing, statement.decorator_list))
            return self._run(index, statement)
        return raised

    def _unbound(self, statement: ast.stmt) -> bool:
        values = (self.namespace.get(name, _unimplemented) for name in _binds(statement))
        return any(value is _unimplemented for value in values)

    def _run(self, index: int, statement: ast.stmt) -> BaseException | None:
        if (index, statement.lineno) in self._request.skip:
            return None
        if (name := stub_name(statement)) in self._names:
            # A stub defines nothing, so one that is left below the answer does not replace it.
            self._stubs.add(name)
            self._last_seen[name] = self.namespace.setdefault(name, _unimplemented)
            return None
        self._announce(Running(index, statement.lineno, isinstance(statement, _IMPORTS)))
        try:
            module = ast.Module([statement], [])
            code = compile(module, self._filename(index), "exec", self._flags, dont_inherit=True)
            self._flags |= code.co_flags & __future__.annotations.compiler_flag
            outcome = eval(code, self.namespace)
            if code.co_flags & inspect.CO_COROUTINE:
                import asyncio

                asyncio.run(outcome)
        except MemoryError:
            raise
        except BaseException as error:
            return error
        finally:
            self._collect(imported=isinstance(statement, _IMPORTS))
            if self._surroundings:
                self._surroundings.add(_binds(statement))
        return None

    def _collect(self, imported: bool) -> None:
        for name in self._names:
            value = self.namespace.get(name)
            if callable(value) and value is not self._last_seen.get(name):
                self._last_seen[name] = value
                # Importing a library's function of the same name, to compare, defines nothing.
                home = str(getattr(value, "__module__", "")).partition(".")[0]
                is_ready_made = home in (
                    p.partition(".")[0] for p in self._request.program.forbidden
                )
                is_taken = name in self.functions or (name in self._stubs and is_ready_made)
                if not (imported and is_taken):
                    self.functions[name] = value
                    self._surroundings = Surroundings(self.namespace)

    def _record(self, index: int, line: int, error: BaseException, before: list[str]) -> None:
        failure = self._sources.describe(error)
        # The stand-in for the course's pictures is at fault, not the learner.
        if Absorber.__name__ in failure.text:
            return
        failure.places = failure.places or [Place(self._request.program.cells[index].number, line)]
        self._failures.setdefault(index, CellFailure(index, line, failure, before))


def _unimplemented(*args: object, **kwargs: object) -> None:
    raise NotImplementedError


def _changes_nothing(decorator: ast.expr) -> ast.expr:
    """It keeps its place, because a function is known by its first line."""
    identity = ast.parse("lambda function: function", mode="eval").body
    for node in ast.walk(identity):
        ast.copy_location(node, decorator)
    return identity


def _binds(statement: ast.stmt) -> list[str]:
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return [statement.name]
    if isinstance(statement, _IMPORTS):
        return [alias.asname or alias.name.partition(".")[0] for alias in statement.names]
    if isinstance(statement, (ast.Assign, ast.AnnAssign)):
        names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
        return [name.id for name in names if isinstance(name.ctx, ast.Store)]
    return []
