"""Writing CSV in which no learner's text is a formula."""

import csv
import io
from collections.abc import Iterable
from functools import lru_cache

from grader.core.text import printable
from grader.feedback.wording import points

Cell = str | float | None


class Verbatim(str):
    """The instructor's own text, which goes back as it came."""


def as_csv(rows: Iterable[Iterable[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_spelt, row) for row in rows)
    return text.getvalue()


# A class's cells repeat: names, exercises and scores.
@lru_cache(maxsize=4096, typed=True)
def _spelt(cell: Cell) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else points(cell)
    if isinstance(cell, Verbatim) or cell in ("", "-"):
        return cell
    text = printable(cell)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
