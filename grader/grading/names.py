"""What a cell defines, uses and imports, found without running it."""

import re
import symtable
import textwrap
import warnings
from functools import lru_cache
from typing import NamedTuple

_MAGIC = re.compile(r"^([ \t]*)(?:%time |[%!?].*)", re.MULTILINE)
_WORD = re.compile(r"[^\W\d]\w*")
_DEFINITION = re.compile(r"^[ \t]*(?:def +(\w+)|(\w+) *= *lambda\b)", re.MULTILINE)
_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from +([\w.]+) +import +\(?([\w, ]*)|import +([\w., ]+))", re.MULTILINE
)
_STUB = re.compile(r"[ \t]*(?:raise NotImplementedError.*|pass|\.\.\.)[ \t]*(?:#.*)?")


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
            python = textwrap.dedent(_MAGIC.sub(r"\1pass;", source))
            table = symtable.symtable(python, "cell", "exec")
        symbols = table.get_symbols()
        return Names(
            frozenset(s.get_name() for s in symbols if s.is_assigned()),
            frozenset(s.get_name() for s in symbols if s.is_imported()),
            _globals_used(table),
            {child.get_name(): _globals_used(child) for child in table.get_children()},
        )
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Names(frozenset(), frozenset(), frozenset(_WORD.findall(source)), {})


def _globals_used(table: symtable.SymbolTable) -> frozenset[str]:
    own = {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
    return frozenset(own).union(*map(_globals_used, table.get_children()))


def functions_in(source: str) -> list[str]:
    """Works on broken code and on Markdown too."""
    return [by_def or by_lambda for by_def, by_lambda in _DEFINITION.findall(source)]


def is_stub(source: str, function: str) -> bool:
    """Whether the function's body is only a docstring, comments and a placeholder."""
    _, found, rest = source.rpartition(f"def {function}(")
    body = re.split(r"\n(?=[^\s#)])", re.sub(r'(?s)""".*?"""', "", rest), maxsplit=1)[0]
    lines = [line for line in body.split("\n")[1:] if line.strip()[:1] not in ("", "#")]
    return bool(found and lines) and all(_STUB.fullmatch(line) for line in lines)


def modules_in(source: str) -> list[str]:
    """Dotted names that the source may import. Some are not modules at all."""
    modules: list[str] = []
    for package, members, plain in _IMPORT.findall(source):
        names = [part.split()[0] for part in (members or plain).split(",") if part.strip()]
        modules += [package, *(f"{package}.{name}" for name in names)] if package else names
    return modules
