"""The text of a roster's file, or the reason why it cannot be trusted."""

import re
from collections.abc import Callable
from pathlib import Path

from grader.core.errors import UserError
from grader.core.text import printable

MAX_SHEET_BYTES = 20 << 20
_ENCODINGS = ("utf-8", "utf-16le", "utf-16be", "windows-1252")
_FENCE = re.compile(r"^[ \t\"]*(?:```|~~~).*$", re.MULTILINE)
_SAVE_AGAIN = "In the spreadsheet, save it as CSV UTF-8."


def table_text(path: Path, warn: Callable[[str], None]) -> str:
    with path.open("rb") as file:
        data = file.read(MAX_SHEET_BYTES + 1)
    if len(data) > MAX_SHEET_BYTES:
        raise UserError(f"{path} is larger than the limit of {MAX_SHEET_BYTES >> 20} MB.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise UserError(f"{path} is a workbook. {_SAVE_AGAIN}")
    return _unfenced(_decoded(data, path, warn), path)


def _decoded(data: bytes, path: Path, warn: Callable[[str], None]) -> str:
    # Imported late: most commands that load this module read no sheet.
    from bs4.dammit import UnicodeDammit

    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = re.sub(r"\r\n?", "\n", read.unicode_markup or "")
    is_legacy = read.original_encoding == "windows-1252"
    is_mixed = is_legacy and not data.decode(errors="ignore").isascii()
    is_guess = read.contains_replacement_characters or read.original_encoding not in _ENCODINGS
    if data and (is_mixed or is_guess):
        raise UserError(
            f"{path} is not all in one of the encodings UTF-8, UTF-16 and Windows-1252, so its "
            f"names would be misread. {_SAVE_AGAIN}"
        )
    if lost := re.search("[\0\ufffd]", text):
        line = text.count("\n", 0, lost.start()) + 1
        raise UserError(
            f"{path}, line {line}, holds {ascii(lost[0])}, which a wrong encoding leaves in place "
            f"of a character. Type that again. {_SAVE_AGAIN}"
        )
    if is_legacy and (word := re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text)):
        # Nothing in the bytes tells it from the other old encodings.
        warn(
            f"{path} is not UTF-8, and was read as Windows-1252. If {printable(word[0])!r} is "
            "misspelt, save the file as CSV UTF-8 and pass it again."
        )
    return text


def _unfenced(text: str, path: Path) -> str:
    """A table that was copied from Markdown may have brought its code fence along."""
    parts = _FENCE.split(text, maxsplit=2)
    if len(parts) < 3:
        return "".join(parts)
    if rest := parts[2].strip(',;" \t\n'):
        raise UserError(
            f"{path} goes on after its closing code fence, with {rest.splitlines()[0][:30]!r}. "
            "Leave only the table in the file."
        )
    return parts[0] + parts[1]
