"""IPython's syntax. Magics that run Python run it once; all the others do nothing."""

import ast
import re
import sys
from pathlib import Path
from typing import Any

from grader.core.syntax import cell_body, may_need_ipython
from grader.worker.printing import skip_unread_formatting
from grader.worker.quiet import Absorber

_PYLAB = "import numpy, matplotlib, pylab; from pylab import *; from numpy import *"
# IPython takes these for magics even without the %.
_COMMAND = re.compile(r"\s*(pip|conda|cd|ls|mkdir) .*\s*")


def parse_cell(source: str, filename: str) -> ast.Module:
    """The tree that is both run and counted."""
    return skip_unread_formatting(_parse(cell_body(source), filename))


def _parse(source: str, filename: str) -> ast.Module:
    """As a kernel would, keeping the line numbers."""
    try:
        return ast.parse(source, filename)
    except SyntaxError:
        if _COMMAND.fullmatch(source):
            return ast.parse("")
        # IPython is slow to import, and cannot mend a plain syntax error.
        if not may_need_ipython(source):
            raise
        from IPython.core.inputtransformer2 import TransformerManager

        blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
        python = TransformerManager().transform_cell(source)  # type: ignore[no-untyped-call]
        return ast.parse("\n" * blank_lines + python, filename)


class Shell(Absorber):
    """What `get_ipython()` returns."""

    def run_line_magic(self, name: str, line: str) -> Any:
        caller = sys._getframe(1)
        if name == "run":
            exec(Path(line.split()[-1]).read_bytes(), caller.f_globals)
        elif name == "time":
            try:
                code = compile(line.strip(), "<timed>", "eval")
            except SyntaxError:
                code = compile(line.strip(), "<timed>", "exec")
            return eval(code, caller.f_globals, caller.f_locals)
        elif name == "pylab":
            exec(_PYLAB, caller.f_globals)
        return self()

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        if name in ("writefile", "file"):
            *options, path = line.split()
            with open(path.strip("'\""), "a" if options else "w", encoding="utf-8") as file:
                file.write(body)
