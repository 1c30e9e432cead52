"""What the judge and the worker must both recognise in a cell: IPython's syntax, and stubs."""

import ast
import re
from types import EllipsisType

_CELL_MAGICS = re.compile(r"\A(?:\s*%%(?:time|timeit|capture|prun|memit|debug)\b.*)++")
_LINE_MAGIC = re.compile(r"^([ \t]*)(?:%time |[%!?].*|[\w.]+\?+$)", re.M)
# A magic, a shell command, a request for help, a pasted prompt, or an indented first line.
_FOR_IPYTHON = re.compile(r"(?:^|[=:])[ \t]*(?:[%!?](?!=)|>>>|In \[)|\w\?+$|\A\n*[ \t]", re.M)


def cell_body(source: str) -> str:
    """Without the cell magics that only run it, and with the same line numbers."""
    return _CELL_MAGICS.sub(lambda magics: "\n" * magics[0].count("\n"), source)


def is_only_timed(source: str) -> bool:
    return source.lstrip().startswith("%%timeit")


def may_need_ipython(source: str) -> bool:
    return bool(_FOR_IPYTHON.search(cell_body(source)))


def has_magics(source: str) -> bool:
    return bool(_LINE_MAGIC.search(cell_body(source)))


def without_magics(source: str) -> str:
    return _LINE_MAGIC.sub(r"\1pass;", source)


def stub_name(statement: ast.stmt) -> str:
    """The name of a function whose body is only a docstring and a placeholder; else ""."""
    if not isinstance(statement, ast.FunctionDef):
        return ""
    for line in statement.body:
        match line:
            case ast.Pass() | ast.Expr(ast.Constant(str() | EllipsisType())):
                continue
            case ast.Raise() if "NotImplementedError" in ast.dump(line):
                continue
        return ""
    return statement.name
