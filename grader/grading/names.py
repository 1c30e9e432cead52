"""What a cell defines, uses and imports, found without running it."""

import ast
import re
import symtable
import textwrap
import warnings
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from grader.core.syntax import stub_name, without_magics

_WORD = re.compile(r"[^\W\d]\w*")
_DEFINITION = re.compile(r"^[ \t]*(?:def +(\w+)|(\w+) *= *lambda\b)", re.MULTILINE)
_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from +([\w.]+) +import +\(?([\w, ]*)|import +([\w., ]+))", re.MULTILINE
)
_CHECK = re.compile(r"^(?:(\w+) = )?check\((\w*)", re.MULTILINE)
_MAX_SCOPES = 200
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


class Names(NamedTuple):
    assigned: frozenset[str]
    imported: frozenset[str]
    used: frozenset[str]
    # The global names that each top-level function or class uses.
    used_by: dict[str, frozenset[str]]


@lru_cache(maxsize=256)
def names_in(source: str) -> Names:
    try:
        with warnings.catch_warnings(action="ignore"):
            python = textwrap.dedent(without_magics(source))
            table = symtable.symtable(python, "cell", "exec")
        used = _globals_used(table)
        symbols = table.get_symbols()
        return Names(
            frozenset(s.get_name() for s in symbols if s.is_assigned()),
            frozenset(s.get_name() for s in symbols if s.is_imported()),
            used,
            {child.get_name(): _globals_used(child) for child in table.get_children()},
        )
    except _UNPARSABLE:
        return Names(frozenset(), frozenset(), frozenset(_WORD.findall(source)), {})


def _globals_used(table: symtable.SymbolTable) -> frozenset[str]:
    if len(table.get_children()) > _MAX_SCOPES:
        raise ValueError("looking up each symbol goes through all the scopes")
    own = {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
    return frozenset(own).union(*map(_globals_used, table.get_children()))


def functions_in(source: str) -> list[str]:
    """Works on broken code and on Markdown too."""
    return [by_def or by_lambda for by_def, by_lambda in _DEFINITION.findall(source)]


@lru_cache(maxsize=256)
def written_functions(source: str) -> frozenset[str]:
    """The functions that it defines, except those whose body is only a placeholder."""
    found = list(_DEFINITION.finditer(source))
    ends = [match.start() for match in found[1:]] + [None]
    written = (m for m, end in zip(found, ends) if not _is_stub(source[m.start() : end]))
    return frozenset(match[1] or match[2] for match in written)


def _is_stub(text: str) -> bool:
    """Whether the definition that begins this text is a stub, whatever follows it."""
    indent = len(text) - len(text.lstrip())
    text = re.sub(r'(?s)""".*?"""', '""', text)
    definition = re.split(rf"\n(?=[ \t]{{0,{indent}}}[^\s#)])", text, maxsplit=1)[0]
    try:
        with warnings.catch_warnings(action="ignore"):
            return bool(stub_name(ast.parse(definition.lstrip()).body[0]))
    except _UNPARSABLE:
        return False


def check_result(sources: Iterable[str]) -> str:
    """The `ready` of `ready = check(...)`, or ""."""
    return next((result for text in sources for result, _ in _CHECK.findall(text) if result), "")


def checked_in(source: str) -> list[str]:
    """The `f` of each `check(f)`."""
    return [function for _, function in _CHECK.findall(source)]


def modules_in(source: str) -> list[str]:
    """Dotted names that the source may import. Some are not modules at all."""
    modules: list[str] = []
    for package, members, plain in _IMPORT.findall(source):
        names = [part.split()[0] for part in (members or plain).split(",") if part.strip()]
        modules += [package, *(f"{package}.{name}" for name in names)] if package else names
    return modules
