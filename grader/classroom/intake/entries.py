"""One file of a download, and what its name says that it is."""

import os
import re
import unicodedata
from typing import Literal, NamedTuple

from grader.classroom.intake.layouts import is_receipt
from grader.core.text import printable

MAX_FOLDER_DEPTH = 50
LINK = "It is a link, and links are not followed."

_NOTEBOOK = re.compile(r".*\.ipynb( ?\(\d+\)|\.txt|\.json)?", re.IGNORECASE | re.DOTALL)
_CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules", "Thumbs.db", "desktop.ini"}

Kind = Literal["notebook", "script", "zip", "receipt", "other", "clutter", "folder"]
Parts = tuple[str, ...]


class Entry(NamedTuple):
    # A zip inside counts as a folder.
    parts: Parts
    kind: Kind
    data: bytes | None = None
    # Why a file that should be read could not be, and whether this machine is to blame.
    problem: str = ""
    is_our_fault: bool = False


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def kind_of(parts: Parts) -> Kind:
    if any(map(is_clutter, parts)):
        return "clutter"
    if _NOTEBOOK.fullmatch(parts[-1]):
        return "notebook"
    by_suffix: dict[str, Kind] = {".py": "script", ".zip": "zip"}
    other: Kind = "receipt" if is_receipt(parts[-1]) else "other"
    return by_suffix.get(os.path.splitext(parts[-1])[1].lower(), other)


def plain_name(text: str) -> str:
    return printable(unicodedata.normalize("NFC", text)).replace("\n", " ")


def failed(parts: Parts, error: OSError) -> Entry:
    problem = f"The grader could not open it: {error.strerror}."
    return Entry(parts, "notebook", problem=problem, is_our_fault=True)
