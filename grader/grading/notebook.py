"""Reading a submitted file. Lenient on purpose: only the cells' text matters."""

import ast
import json
import re
from importlib.util import decode_source
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from grader.core.errors import Unreadable
from grader.core.text import printable

MAX_FILE_BYTES = 100 << 20
MAX_CODE_CHARACTERS = 1_000_000
MAX_CELLS = 5000

_SEND_THE_NOTEBOOK = "Submit the .ipynb file itself (in Jupyter or Colab: File, Download)."
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"<": "an HTML page",
    b"PK\x03\x04": "a zip archive or an Office document",
    b"{\\rtf": "a rich-text document",
    b"\x00\x05\x16\x07": "macOS's record about a notebook",
    b"version https://git-lfs": "a Git LFS pointer",
}
# How Jupyter writes a cell under `%%time` or `%%capture` when it exports a script.
_EXPORTED_MAGIC = re.compile(
    r"""^get_ipython\(\)\.run_cell_magic\('(?:time|capture)', '[^'\n]*', """
    r"""((['"])(?:\\[\\'"nt]|(?!\2)[^\\\n])*+\2)\)$""",
    re.MULTILINE,
)


class NotebookCell(NamedTuple):
    # Counted from 1 over all cells, Markdown too.
    number: int
    is_code: bool
    source: str
    tags: tuple[str, ...] = ()


class Notebook(NamedTuple):
    cells: list[NotebookCell]
    # What its metadata says that it is.
    exercise: str | None = None

    @property
    def code(self) -> list[NotebookCell]:
        return [cell for cell in self.cells if cell.is_code]


class _StoredCell(Struct):
    cell_type: str = "code"
    source: str | list[str] | None = None
    input: str | list[str] | None = None  # nbformat 3
    metadata: Any = None


class _Sheet(Struct):
    cells: list[_StoredCell] = []


class _Stored(Struct):
    cells: list[_StoredCell] | None = None
    worksheets: list[_Sheet] | None = None  # nbformat 3
    metadata: Any = None


def read_file(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise Unreadable(f"{path} is a folder. To grade a class, use `grade bulk`.")
        _check_size(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"Cannot read {printable(str(path))}: {error.strerror}.") from None


def parse_notebook(data: bytes, filename: str) -> Notebook:
    _check_size(len(data))
    start = data[:200].removeprefix(b"\xef\xbb\xbf").lstrip()
    if not start and not data.strip(b"\xef\xbb\xbf \t\r\n"):
        raise Unreadable("The file is empty. Save the notebook again and submit that copy.")
    for signature, what in _OTHER_FORMATS.items():
        if start.startswith(signature):
            raise Unreadable(f"The file is {what}, not a notebook. {_SEND_THE_NOTEBOOK}")
    is_script = filename.lower().endswith(".py") and not start.startswith(b"{")
    notebook = _from_script(data) if is_script else _from_json(data)
    if len(notebook.cells) > MAX_CELLS:
        raise Unreadable(f"The notebook has more than {MAX_CELLS:,} cells. Delete some.")
    if sum(len(cell.source) for cell in notebook.code) > MAX_CODE_CHARACTERS:
        raise Unreadable(
            f"The file has more than {MAX_CODE_CHARACTERS:,} characters of code. "
            "Remove any data that was pasted into it."
        )
    return notebook


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Unreadable(
            f"The file is larger than the limit of {MAX_FILE_BYTES >> 20} MB. "
            "Clear the cells' outputs, save it and submit it again."
        )


def _from_script(data: bytes) -> Notebook:
    try:
        source = _EXPORTED_MAGIC.sub(lambda m: ast.literal_eval(m[1]), decode_source(data))
        return Notebook([NotebookCell(1, True, source)])
    except (SyntaxError, UnicodeDecodeError):
        raise Unreadable("The file is not UTF-8 text. Save it as UTF-8.") from None


def _from_json(data: bytes) -> Notebook:
    try:
        try:
            # This skips saved outputs without building them, but refuses NaN, which Jupyter writes.
            stored = msgspec.json.decode(data, type=_Stored)
        except (msgspec.DecodeError, UnicodeDecodeError):
            stored = msgspec.convert(json.loads(data, strict=False), _Stored)
    except msgspec.ValidationError as error:
        problem = printable(str(error), 200)
        raise Unreadable(f"The file is not a notebook ({problem}). {_SEND_THE_NOTEBOOK}") from None
    except UnicodeDecodeError:
        raise Unreadable(f"The file is not UTF-8 text. {_SEND_THE_NOTEBOOK}") from None
    except (ValueError, RecursionError) as error:
        raise Unreadable(
            f"The file is not valid JSON, so it is cut short, damaged or not a notebook "
            f"({printable(str(error), 200)}). {_SEND_THE_NOTEBOOK}"
        ) from None
    if stored.cells is None and stored.worksheets is None:
        raise Unreadable(f"The file is JSON, but has no cells. {_SEND_THE_NOTEBOOK}")
    cells = stored.cells or [cell for sheet in stored.worksheets or () for cell in sheet.cells]
    notebook = Notebook(
        [_cell(number, cell) for number, cell in enumerate(cells, 1)],
        _text(stored.metadata, "grader", "exercise"),
    )
    _check_language(stored.metadata, notebook)
    return notebook


def _cell(number: int, stored: _StoredCell) -> NotebookCell:
    source = "".join(stored.source or stored.input or "").removeprefix("\ufeff")
    source = source.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")
    tags = stored.metadata.get("tags") if isinstance(stored.metadata, dict) else None
    tags = tuple(map(str, tags)) if isinstance(tags, list) else ()
    return NotebookCell(number, stored.cell_type == "code", source, tags)


def _check_language(metadata: Any, notebook: Notebook) -> None:
    language = _text(metadata, "kernelspec", "language") or _text(metadata, "language_info", "name")
    if _text(metadata, "kernelspec", "name") == "ir":
        language = "R"
    # The metadata names whichever kernel was picked last, so Python code overrules it.
    is_python = not language or "python" in language.lower()
    if not is_python and not any("def " in cell.source for cell in notebook.code):
        raise Unreadable(
            f"The notebook is written in {printable(language or '', 30)}, and the exercises are "
            "in Python. Start from the course's notebook, with a Python kernel."
        )


def _text(metadata: Any, *keys: str) -> str | None:
    for key in keys:
        metadata = metadata.get(key) if isinstance(metadata, dict) else None
    return metadata if isinstance(metadata, str) else None
