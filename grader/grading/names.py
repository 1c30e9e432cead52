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
_STUB = re.compile(r"raise NotImplementedError.*|(?:pass|\.\.\.)[ \t]*(?:#.*)?")
_MAX_SCOPES = 200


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
        used = _globals_used(table)
        symbols = table.get_symbols()
        return Names(
            frozenset(s.get_name() for s in symbols if s.is_assigned()),
            frozenset(s.get_name() for s in symbols if s.is_imported()),
            used,
            {child.get_name(): _globals_used(child) for child in table.get_children()},
        )
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Names(frozenset(), frozenset(), frozenset(_WORD.findall(source)), {})


def _globals_used(table: symtable.SymbolTable) -> frozenset[str]:
    if len(table.get_children()) > _MAX_SCOPES:
        raise ValueError("looking up each symbol goes through all the scopes")
    own = {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
    return frozenset(own).union(*map(_globals_used, table.get_children()))


def functions_in(source: str) -> list[str]:
    """Works on broken code and on Markdown too."""
    return [by_def or by_lambda for by_def, by_lambda in _DEFINITION.findall(source)]


def written_functions(source: str) -> set[str]:
    """The functions that it defines, except those whose body is only a placeholder."""
    found = list(_DEFINITION.finditer(source))
    ends = [match.start() for match in found[1:]] + [None]
    return {m[1] or m[2] for m, end in zip(found, ends) if not _is_stub(source[m.end() : end])}


def _is_stub(after_name: str) -> bool:
    body = re.split(r"\n(?=[^\s#)])", re.sub(r'(?s)""".*?"""', "", after_name), maxsplit=1)[0]
    lines = [line for line in body.split("\n")[1:] if line.strip()[:1] not in ("", "#")]
    return bool(lines) and all(_STUB.fullmatch(line.strip()) for line in lines)


def modules_in(source: str) -> list[str]:
    """Dotted names that the source may import. Some are not modules at all."""
    modules: list[str] = []
    for package, members, plain in _IMPORT.findall(source):
        names = [part.split()[0] for part in (members or plain).split(",") if part.strip()]
        modules += [package, *(f"{package}.{name}" for name in names)] if package else names
    return modules
