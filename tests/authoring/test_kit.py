"""The learner's kit, and the check cell."""

import json
import os
import shutil

import nbformat
import pytest
from installs import install, run_grade
from support import ROOT, answered, assign_clusters, assignment, grade, graded, save, solution

from grader.authoring.notebooks import run_in_kernel

MARKER = "PLANTED-7f3a"


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    """Built from a copy of the course with a marker in everything private, and in strays."""
    course = tmp_path_factory.mktemp("course")
    shutil.copy(ROOT / "course.yaml", course)
    for part in ("exercises", "reference"):
        shutil.copytree(ROOT / part, course / part, ignore=shutil.ignore_patterns("__pycache__"))
    strays = [
        "notes.txt",
        ".git/config",
        "exercises/nn-chain/solution.py",
        "exercises/solved.ipynb",
    ]
    (course / ".git").mkdir()
    for path in [*(course / "reference").rglob("*.*"), *(course / name for name in strays)]:
        with open(path, "a") as file:
            file.write(f"\n# {MARKER}\n")
    handout = nbformat.read(course / "exercises/nn-chain/nn-chain.ipynb", 4)
    code = next(cell for cell in handout.cells if cell.cell_type == "code")
    code.outputs = [nbformat.v4.new_output("stream", text=MARKER)]
    nbformat.write(handout, course / "exercises/nn-chain/nn-chain.ipynb")
    folder = tmp_path_factory.mktemp("kit")
    assert grade("handout", folder, "--course", course).returncode == 0
    return folder


@pytest.fixture(scope="module")
def installed(kit, tmp_path_factory):
    return install(kit, tmp_path_factory.mktemp("venv"))


def test_the_kit_holds_nothing_private(kit, course):
    text = "\n".join(p.read_text(errors="replace") for p in kit.rglob("*") if p.is_file())
    assert "def to_linkage" in text
    assert MARKER not in text
    assert course.private_seed not in text
    assert not list(kit.rglob("reference"))
    assert grade("handout", kit).returncode == 2


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_the_kit_runs_the_public_checks_as_the_final_grade_does(installed, grader, tmp_path, start):
    cubic = answered("nn-chain", solution("nn-chain", "slow_argmin"))
    for notebook, code in (
        (assignment(), 0),
        (assignment("return [0] * len(points)"), 1),
        (cubic, 1),
    ):
        path = save(notebook, tmp_path / "work.ipynb")
        done = run_grade(installed, path, "--json", cwd=tmp_path, env={"GRADE_START": start})
        result = json.loads(done.stdout)
        assert done.returncode == code
        assert "Hidden checks remain" in result["message"]
        final = {c.name: (c.status, c.max_score) for c in graded(grader, notebook).checks}
        assert {c["kind"] for c in result["checks"]} == {
            "example",
            "property",
            "rule",
            "complexity",
        }
        for check in result["checks"]:
            if check["kind"] != "rule":
                assert (check["status"], check["max_score"]) == final[check["name"]]


def test_the_portable_start_stops_an_endless_loop_and_needs_nothing_of_unix(installed, tmp_path):
    hide = "import sys; sys.modules.update(dict.fromkeys(['resource', 'termios', 'pwd', 'grp']))"
    (tmp_path / "sitecustomize.py").write_text(hide)
    path = save(assignment("while len(points) == 4: pass"), tmp_path / "work.ipynb")
    env = {"GRADE_START": "spawn", "PYTHONPATH": str(tmp_path)}
    assert "ran out of time" in run_grade(installed, path, cwd=tmp_path, env=env).stdout


def test_the_kit_has_the_learners_commands_only(installed, kit, tmp_path):
    listed = run_grade(installed, "--help", cwd=tmp_path).stdout
    assert "submit" in listed
    assert "bulk" not in listed
    assert "for instructors" in run_grade(installed, "bulk", cwd=tmp_path).stderr
    assert "nn-chain" in run_grade(installed, "list", cwd=kit).stdout
    assert run_grade(installed, "start", "nn-chain", cwd=tmp_path).returncode == 0
    assert os.listdir(tmp_path) == ["nn-chain.ipynb"]


def test_the_check_cell_copies_what_a_function_really_uses(course):
    sources = [
        "%%writefile mine.py\ndef same(x):\n    return x",
        "import functools, mine\nimport numpy as np\nfrom grader import check, helpers",
        "log, samples = open('log.txt', 'w'), helpers('kmeans_samples')",
        "@functools.cache\ndef count(n):\n    return n and count(n - 1) + 1",
        "def wrap(f):\n    return lambda *arguments: f(*arguments)",
        "@wrap\n"
        + assign_clusters(
            "print(mine.same(count(3)), samples.blobs, file=log)", "%time len(points)"
        ),
        "assert check(assign_clusters)",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    run_in_kernel(course, notebook)
    assert "Hidden checks remain" in notebook.cells[-1].outputs[0].data["text/plain"]


def test_the_check_cell_grades_the_live_function(course):
    sources = [
        "import numpy as np\nfrom grader import check\nOFFSET = 1",
        "def shift(x):\n    return x + OFFSET",
        assign_clusters("points = shift(points * 9)"),
        "assert not check(assign_clusters)",
        "OFFSET = 0\ndef shift(x):\n    return x / 9",
        "assert check(assign_clusters)",
        "%%time\ndef shift(x):\n    x @ x.T\n    return x / 9",
        "check(assign_clusters)",
        "def shift(x):\n    x @ x.T\n    return x / 9",
        "check(assign_clusters)",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    run_in_kernel(course, notebook)
    wrong, right, timed, slow = (notebook.cells[i].outputs[0].data for i in (3, 5, 7, 9))
    assert "<svg" in wrong["text/html"]
    assert "Hidden checks remain" in right["text/plain"]
    assert "grows as n²" in " ".join(timed["text/plain"].split())
    assert "cell 9, line 2, `x @ x.T`" in slow["text/plain"]
