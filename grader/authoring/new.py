"""Scaffolding an exercise. It starts as a small, complete one: the running maximum."""

import builtins
import json
import keyword
import re
import secrets
from pathlib import Path
from string import Template
from typing import Any

import yaml

from grader.core.course import load_course
from grader.core.errors import UserError
from grader.grading.program import ANSWER, GIVEN

_TEMPLATES = Path(__file__).parent / "templates"
_FILES = {
    "exercises/{}/checks.py": "public_checks",
    "reference/{}/checks.py": "private_checks",
    **{
        f"reference/{{}}/{name}.py": name
        for name in ("mistakes", "solution", "alternative", "slow")
    },
}
_NEW_COURSE = "title: My course\n\nexercises: []\n"


def scaffold(root: Path, exercise_id: str) -> list[Path]:
    """Write the exercise's files and list it in `course.yaml`. Returns what was written."""
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", exercise_id):
        raise UserError(
            f"An id is lower-case words and hyphens, like merge-sort: not {exercise_id!r}."
        )
    listing = root / "course.yaml"
    course = load_course(root) if listing.exists() else None
    exercises = course.exercises if course else ()
    folders = [root / part / exercise_id for part in ("exercises", "reference")]
    if any(e.id == exercise_id for e in exercises) or any(f.exists() for f in folders):
        raise UserError(f"The exercise {exercise_id} exists already.")
    function = exercise_id.replace("-", "_")
    taken = {
        *vars(builtins),
        "np",
        "st",
        "key",
        "check",
        *(f for e in exercises for f in e.functions),
    }
    if keyword.iskeyword(function) or function in taken:
        function = f"solve_{function}"
    title = exercise_id.replace("-", " ").capitalize()
    files = {
        root / path.format(exercise_id): Template((_TEMPLATES / f"{name}.py.txt").read_text())
        .substitute(function=function)
        .encode()
        for path, name in _FILES.items()
    }
    files[folders[0] / f"{exercise_id}.ipynb"] = _handout(exercise_id, title, function)
    if not (root / "reference" / "seed.txt").exists():
        files[root / "reference" / "seed.txt"] = f"{secrets.token_hex(16)}\n".encode()
    entry = {"id": exercise_id, "title": title, "functions": [function], "points": 10}
    text = listing.read_text(encoding="utf-8-sig") if course else _NEW_COURSE
    files[listing] = _with_entry(text, entry).encode()
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return list(files)


def _with_entry(text: str, entry: dict[str, Any]) -> str:
    """Add the entry in place, which keeps the author's comments and layout."""
    document: Any = yaml.compose(text)
    listed = next(v for k, v in document.value if k.value == "exercises")
    if listed.flow_style and listed.value:
        item = yaml.safe_dump(entry, sort_keys=False, default_flow_style=True, width=1000).strip()
        end = listed.value[-1].end_mark.index
        return f"{text[:end]}, {item}{text[end:]}"
    indent = " " * (listed.start_mark.column if listed.value else 2)
    lines = yaml.safe_dump([entry], sort_keys=False, default_flow_style=None).splitlines()
    before = text[: (listed.end_mark if listed.value else listed.start_mark).index].rstrip()
    after = text[listed.end_mark.index :].strip("\n")
    return "\n".join([before, *(indent + line for line in lines), *filter(None, [after]), ""])


def _handout(exercise_id: str, title: str, function: str) -> bytes:
    """Written as plain JSON, since nbformat takes longer to import than all the rest."""
    text = (
        f"# {title}\n\nWrite `{function}(values)`. For a float array of shape (n,), return "
        "the n largest values so far: `[2, 1, 5, 3]` gives `[2, 2, 5, 5]`.\n\n"
        "Its time must grow no faster than n. Leave `values` unchanged."
    )
    code = [
        ("import numpy as np\n\nfrom grader import check", [GIVEN]),
        (f"def {function}(values):\n    raise NotImplementedError", [ANSWER]),
        (f"ready = check({function})", []),
    ]
    unrun: dict[str, Any] = {"cell_type": "code", "execution_count": None, "outputs": []}
    cells: list[dict[str, Any]] = [{"cell_type": "markdown", "metadata": {}, "source": text}]
    cells += [{**unrun, "metadata": {"tags": tags}, "source": source} for source, tags in code]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "cells": [{**cell, "id": f"cell-{number}"} for number, cell in enumerate(cells, 1)],
        "metadata": {"grader": {"exercise": exercise_id}, "kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1).encode()
