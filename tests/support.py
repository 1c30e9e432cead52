"""Running the command, and making notebooks from the real handouts."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def grade(*args, cwd=None, env=None, python=sys.executable):
    return subprocess.run(
        [python, "-m", "grader", *map(str, args)],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        capture_output=True,
        text=True,
        timeout=300,
    )


def solution(exercise_id, name="solution"):
    return (ROOT / "reference" / exercise_id / f"{name}.py").read_text(encoding="utf-8")


def handout(exercise_id):
    return json.loads((ROOT / "exercises" / exercise_id / f"{exercise_id}.ipynb").read_bytes())


def answer_index(notebook):
    tags = [cell["metadata"].get("tags", []) for cell in notebook["cells"]]
    return next(index for index, own in enumerate(tags) if "answer" in own)


def answered(exercise_id, source):
    notebook = handout(exercise_id)
    notebook["cells"][answer_index(notebook)]["source"] = source
    return notebook


def code_cell(source):
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {},
        "outputs": [],
        "source": source,
    }


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return path


def with_cells(notebook, before=(), after=()):
    """The notebook with more code cells on either side of its answer."""
    at = answer_index(notebook)
    cells = notebook["cells"]
    cells[at : at + 1] = [*map(code_cell, before), cells[at], *map(code_cell, after)]
    return notebook


def graded(grader, notebook, exercise_id=None, filename="work.ipynb"):
    data = notebook if isinstance(notebook, bytes) else json.dumps(notebook).encode()
    return grader.grade(data, filename, exercise_id)


def failed(result):
    return {check.name: check for check in result.checks if check.status == "failed"}


def assign_clusters(*first_lines):
    """A right answer to kmeans-assign that starts with these lines."""
    body = [*first_lines, "return ((points[:, None] - centroids) ** 2).sum(axis=2).argmin(axis=1)"]
    return "def assign_clusters(points, centroids):\n" + "".join(f"    {line}\n" for line in body)


def assignment(*first_lines, before=(), after=()):
    return with_cells(answered("kmeans-assign", assign_clusters(*first_lines)), before, after)
