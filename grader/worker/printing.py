"""Printing is free: text that nobody will read is not even formatted."""

import ast
import builtins
import copy
import io
import sys
from typing import Any

_print = print
_IS_MUTED = "__is_muted__"
# These only dress an array up for printing.
_TIDYING = ("round", "around", "array", "tolist", "astype", "array2string")
_SCOPES = (ast.Lambda, ast.comprehension)


class Output(io.TextIOBase):
    """Standard output and error. Keeps the first few characters and drops the rest."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.room = 0
        self.kept: list[str] = []

    def install(self) -> None:
        sys.stdout = sys.stderr = self
        sys.stdin = io.StringIO()
        vars(builtins).update({"print": self.print, _IS_MUTED: self.is_muted})

    def reset(self, room: int) -> None:
        self.room, self.kept = room, []

    def write(self, text: str) -> int:
        if self.room > 0:
            self.kept.append(text[: self.room])
            self.room -= len(text)
        return len(text)

    def print(self, *values: Any, file: Any = None, **options: Any) -> None:
        if self.room > 0 or (sys.stdout if file is None else file) is not self:
            _print(*values, file=file, **options)

    def is_muted(self, printer: object) -> bool:
        return self.room <= 0 and sys.stdout is self and printer == self.print


def skip_unread_formatting(cell: ast.Module) -> ast.Module:
    """Once output is muted, a function's `print(f"{a} {b()}")` only evaluates `a` and `b()`."""
    for statement in cell.body:
        if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            _Prints().visit(statement)
    return cell


class _Prints(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        match node.value:
            case ast.Call(ast.Name("print"), args, keywords) if any(map(_is_text, args)):
                to_screen = all(keyword.arg in ("sep", "end", "flush") for keyword in keywords)
                # A second copy of a scope could not be told from the first when counting.
                if to_screen and not any(isinstance(part, _SCOPES) for part in ast.walk(node)):
                    parts = [*args, *(keyword.value for keyword in keywords)]
                    values = copy.deepcopy([value for part in parts for value in _operands(part)])
                    muted = ast.Call(ast.Name(_IS_MUTED, ast.Load()), [node.value.func], [])
                    node.value = ast.IfExp(muted, ast.Tuple(values, ast.Load()), node.value)
                    return ast.fix_missing_locations(node)
        return node


def _is_text(node: ast.expr) -> bool:
    return _operands(node) != [node]


def _operands(node: ast.expr) -> list[ast.expr]:
    """The values that this expression turns into text, or else the expression itself."""
    match node:
        case ast.Constant(str()):
            parts: list[ast.expr] = []
        case ast.JoinedStr(parts):
            pass
        case ast.FormattedValue(value, _, spec):
            parts = [value, spec] if spec else [value]
        case ast.BinOp(left, ast.Add(), right) if _is_text(left):
            parts = [left, right]
        case ast.BinOp(ast.Constant(str()), ast.Mod(), value):
            parts = [value]
        case ast.Call(ast.Name("str" | "repr"), [value], []):
            parts = [value]
        case ast.Call(ast.Attribute(ast.Constant(str()), "format"), parts, []):
            pass
        case ast.Call(ast.Attribute(owner, name), args, []) if name in _TIDYING:
            parts = [owner, *args]
        case _:
            return [node]
    return [value for part in parts for value in _operands(part)]
