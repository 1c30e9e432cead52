"""Notebooks as learners really save, rearrange and break them."""

import json

import nbformat
import pytest
from support import (
    answer_index,
    answered,
    assign_clusters,
    assignment,
    code_cell,
    graded,
    handout,
    solution,
    with_cells,
)

RIGHT = assign_clusters()
ALIASED = RIGHT.replace("assign_clusters", "mine") + "assign_clusters = mine"
WRONG = assign_clusters("return [0] * len(points)")


def bare(*sources):
    return {"cells": [code_cell(source) for source in sources], "nbformat": 4}


def rearranged(change):
    notebook = assignment()
    notebook["cells"] = change(notebook["cells"], answer_index(notebook))
    return notebook


@pytest.mark.parametrize(
    "notebook",
    [
        rearranged(lambda cells, at: [cells[at]]),
        rearranged(lambda cells, at: cells + cells),
        rearranged(lambda cells, at: cells[::-1]),
        with_cells(handout("kmeans-assign"), after=[RIGHT]),
        with_cells(handout("kmeans-assign"), before=[RIGHT]),
        assignment(before=[WRONG]),
        {**assignment(), "metadata": {}},
        bare("import numpy as np", RIGHT),
        bare("STEPS = [keep]\n" + assign_clusters("STEPS[0]()"), "def keep(): pass"),
        assignment(after=["assign_clusters = assign_clusters(np.eye(2), np.eye(2))"]),
        assignment(after=["from math import dist as assign_clusters"]),
        with_cells(handout("kmeans-assign"), after=[ALIASED]),
    ],
    ids=[
        *("deleted", "duplicated", "reversed", "moved down", "moved up", "redefined"),
        *("no metadata", "from nothing", "helper below", "name reused", "name imported", "alias"),
    ],
)
def test_rearranged_cells_score_the_same(grader, notebook):
    result = graded(grader, notebook, filename="hw (1).ipynb")
    assert (result.exercise, result.score) == ("kmeans-assign", 10)


def test_the_last_definition_wins(grader):
    assert graded(grader, assignment(after=[WRONG])).score < 5


def as_markdown():
    notebook = assignment()
    notebook["cells"][answer_index(notebook)]["cell_type"] = "markdown"
    return notebook


@pytest.mark.parametrize(
    ("notebook", "cause"),
    [
        (as_markdown(), "Markdown"),
        (answered("kmeans-assign", RIGHT.replace("assign_clusters", "asign_cluster")), "misspelt"),
        (answered("kmeans-assign", RIGHT.replace("assign_clusters", "assignClusters")), "misspelt"),
        (handout("kmeans-assign"), "untouched stub"),
        (answered("nn-chain", solution("nn-chain")), "another exercise, nn-chain"),
        (answered("kmeans-assign", "x = 1\nscale = x / 0\n" + RIGHT), "line 2: scale = x / 0"),
        (answered("kmeans-assign", "x = (1,\n" + RIGHT), "SyntaxError"),
        (with_cells(handout("kmeans-assign"), after=["[][0]\n" + RIGHT]), "IndexError"),
    ],
)
def test_nothing_to_grade_scores_zero_and_names_the_cause(grader, notebook, cause):
    result = graded(grader, notebook, "kmeans-assign")
    assert (result.status, result.score) == ("graded", 0)
    assert cause in result.message


def test_a_package_that_only_the_learner_has_costs_nothing(grader):
    result = graded(grader, answered("kmeans-assign", "import fancy_plots\n" + RIGHT))
    assert result.score == 10
    assert "No module named 'fancy_plots'" in result.message


def colab():
    notebook = assignment()
    notebook.update(nbformat_minor=0, metadata={"kernelspec": {"name": "python3"}, "colab": {}})
    notebook["cells"][0].update(outputs=[], execution_count=None)
    return json.dumps(notebook).encode()


def version_3():
    notebook = nbformat.reads(json.dumps(assignment()), as_version=4)
    return nbformat.writes(notebook, version=3).encode()


def with_output(output):
    notebook = assignment()
    notebook["cells"][answer_index(notebook)]["outputs"] = [{"data": output}]
    return json.dumps(notebook).encode()


@pytest.mark.parametrize(
    "make",
    [
        colab,
        version_3,
        lambda: b"\xef\xbb\xbf" + json.dumps(assignment()).encode(),
        lambda: (
            json.dumps(assignment(), indent=1)
            .replace("\n", "\r\n")
            .replace("\\n", "\\r\\n")
            .encode()
        ),
        lambda: json.dumps(assignment("距离 = '“é” 🙂'  # ‘ближний’"), ensure_ascii=False).encode(),
        lambda: with_output({"application/json": [float("nan")]}),
        lambda: with_output({"image/png": "A" * 40_000_000}),
    ],
)
def test_files_as_editors_save_them_score_the_same(grader, make):
    assert graded(grader, make()).score == 10


def test_a_script_is_graded_too(grader):
    script = "\ufeffimport numpy as np\r\n" + RIGHT.replace("\n", "\r\n")
    assert graded(grader, script.encode(), filename="mine.PY").score == 10


@pytest.mark.parametrize(
    "source",
    [
        "%matplotlib inline\n" + RIGHT,
        "%%time\n" + RIGHT,
        "\n%%capture out\n" + RIGHT,
        RIGHT + "%timeit assign_clusters(np.eye(3), np.eye(3))\n%time x = 1\nx + 1",
        "!pip install numpy\n%pip install scipy\nfiles = !ls\n?np.sum\nnp.sum??\n" + RIGHT,
        "import asyncio\nawait asyncio.sleep(0)\ndisplay(1)\n" + RIGHT,
        "from __future__ import annotations\n" + RIGHT.replace("points,", "points: Unknown,", 1),
    ],
)
def test_magics_change_nothing(grader, source):
    result = graded(grader, answered("kmeans-assign", source))
    assert (result.score, result.notes) == (10, [])


def test_a_module_that_the_notebook_writes_can_be_imported(grader):
    notebook = bare("%%writefile mine.py\n" + RIGHT, "from mine import assign_clusters")
    assert graded(grader, notebook).score == 10


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("def broken(:", "SyntaxError"),
        ("from utils import *", "utils"),
        ("from google.colab import drive\ndrive.mount('/content/drive')", "google"),
        ("open('C:/Users/me/data.csv')", "C:/Users"),
        ("name = input('Name?')", "EOFError"),
        ("import sys\nsys.exit()", "SystemExit"),
        ("1 / 0\n%debug", "ZeroDivisionError"),
        ("while True:\n    pass", "ran out of time"),
        ("import time\ntime.sleep(999)", "ran out of time"),
        ("sum(range(10**18))", "ran out of time"),
        ("hoard = []\nwhile True:\n    hoard.append(np.empty(10**7))", "ran out of memory"),
        ("import os\nos._exit(0)", "made it exit"),
        ("import ctypes\nctypes.string_at(0)", "crashed"),
    ],
)
def test_another_cell_failing_costs_only_a_note(impatient_grader, source, said):
    notebook = assignment(before=[source])
    result = graded(impatient_grader, notebook)
    assert result.score == 10
    assert [note.cell for note in result.notes] == [answer_index(notebook)]
    assert said in result.notes[0].message


def test_a_hang_in_the_answers_cell_spares_the_definition(impatient_grader):
    source = "while True: pass\n" + RIGHT + "import os\nos._exit(1)"
    assert graded(impatient_grader, answered("kmeans-assign", source)).score == 10


def test_imports_after_a_failing_line_still_happen(grader):
    notebook = assignment("math.sqrt(4)", before=["from utils import *\nimport math"])
    assert graded(grader, notebook).score == 10


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (json.dumps(assignment()).encode()[:-200], "cut short"),
        (b"", "empty"),
        (b"%PDF-1.7\n\xff\xfe", "a PDF"),
        (b"\n<!DOCTYPE html><html>", "an HTML page"),
        (b"[1, 2]", "not a notebook"),
        (b'{"a": 1}', "no cells"),
        (b"[" * 100_000, "JSON"),
        (b"\xff\xd8\xff\xe0 JFIF", "UTF-8"),
        ({**bare("f <- function(x) x"), "metadata": {"kernelspec": {"language": "R"}}}, "in R"),
        (bare("x = 1\n" * 200_000), "characters of code"),
        (bare("x = 1"), "--exercise"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_files_name_the_cause(grader, data, cause):
    result = graded(grader, data)
    assert (result.status, result.score) == ("unreadable", None)
    assert cause in result.message


def test_a_file_beyond_the_limit_is_refused_unread(grader, tmp_path):
    with open(tmp_path / "big.ipynb", "wb") as file:
        file.truncate(1 << 40)
    assert "larger than the limit" in grader.grade_file(tmp_path / "big.ipynb").message


@pytest.mark.parametrize(
    ("exercise", "sources"),
    [
        ("nn-chain", ["def lance_williams(): 1", "def nn_chain(): return lance_williams()"]),
        ("nn-chain", ["def naive_linkage(): 1", "def nn_chain(): 1"]),
        ("kmeans-lloyd", ["def kmeans(): step()", "def step(): assign_clusters(); inertia()"]),
        ("kmeans-lloyd", ["def kmeans(): 1", "def inertia(): 1", "def assign_clusters(): 1"]),
        ("inertia-elbow", ["def kmeans(): 1", "def inertia(): 1", "def elbow(): 1"]),
        ("nn-chain", ["def nnchain(): 1"]),
    ],
)
def test_the_exercise_is_told_from_the_code(grader, exercise, sources):
    assert graded(grader, bare(*sources)).exercise == exercise


def test_a_handout_without_metadata_keeps_its_exercise_despite_helpers(grader):
    notebook = with_cells(handout("nn-chain"), before=[solution("ward-update")])
    assert graded(grader, {**notebook, "metadata": {}}).exercise == "nn-chain"


def test_a_notebook_of_very_many_definitions_is_read(grader):
    filler = "".join(f"def f{i}(): pass\n" for i in range(3000))
    assert graded(grader, bare(filler + RIGHT)).score == 10


def test_cells_that_explore_with_the_courses_helpers_cause_no_notes(grader):
    notebook = answered("kmeans-assign", "helpers('any').sample()[0] + 1\n" + RIGHT)
    notebook["cells"].append(code_cell("if check(assign_clusters):\n    1 / 0"))
    result = graded(grader, notebook)
    assert (result.score, result.notes, result.message) == (10, [], "")
