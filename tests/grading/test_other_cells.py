"""What learners do around a right answer must not cost it marks."""

import pytest
from support import (
    ROOT,
    answered,
    assign_clusters,
    assignment,
    code_cell,
    graded,
    handout,
    solution,
)

RIGHT = assign_clusters()
HELPER = "def dist(a):\n    return a\n"
EMPTY_MEAN = "np.zeros(0).mean()"
ALL = sorted(path.parent.name for path in ROOT.glob("exercises/*/checks.py"))


@pytest.mark.parametrize(
    "notebook",
    [
        assignment("sum([1])", after=["sum = 0"]),
        assignment("range(iter)", after=["iter = 3"]),
        assignment("dist(1)", before=[HELPER], after=["labels, dist = 1, 2"]),
        assignment("dist(1)", after=[HELPER, "for dist in range(2): pass"]),
        assignment("dist(1)", before=[HELPER], after=["from math import dist"]),
        assignment("dist(1)", before=["def dist(): pass"], after=[HELPER]),
        assignment("sum(points, axis=1)", after=["from numpy import *"]),
        assignment("1 / SCALE", before=["SCALE = 0"], after=["SCALE = 1"]),
        assignment(EMPTY_MEAN, after=["np.seterr(all='raise')"]),
        assignment(EMPTY_MEAN, after=["import warnings\nwarnings.simplefilter('error')"]),
        assignment(after=["%%timeit\n" + assign_clusters("return None")]),
        assignment("argmin(points)", before=["%pylab inline"]),
        assignment(before=["pip install numpy", "t = %timeit -o 1\nt.average"]),
        assignment("breakpoint()"),
        assignment("import time", "for _ in range(5): time.sleep(0.5)"),
        assignment(after=["ready = check(assign_clusters)\nif ready: x = 1", "x", "assert ready"]),
        assignment("list(tqdm(points))", before=["from tqdm import tqdm"]),
        assignment("assert sample.shape[1] == 2", after=["assign_clusters(sample, guesses)"]),
        assignment(
            "len(points) > 4 or pairwise_distances_argmin(points, centroids)",
            before=["from sklearn.metrics import pairwise_distances_argmin"],
        ),
    ],
    ids=[
        *("built-in reused", "built-in as data"),
        *("helper reused", "helper below reused", "helper imported over"),
        *("helper mended", "import below", "constant mended", "seterr", "warnings", "timeit"),
        *("pylab", "other magics", "breakpoint", "animation", "exploring"),
        *("tqdm", "handout's data", "scikit-learn"),
    ],
)
def test_full_marks_and_no_note(grader, notebook):
    result = graded(grader, notebook)
    assert (result.score, result.message, result.notes) == (10, "", [])


def test_a_function_may_rely_on_errors_that_were_switched_on_above_it(grader):
    lines = "try: np.zeros(1) / 0", "except FloatingPointError: pass", "else: return None"
    assert graded(grader, assignment(*lines, before=["np.seterr(all='raise')"])).score == 10


def test_a_decorator_from_a_missing_package_is_left_out(grader):
    slow = assign_clusters("points @ points.T")
    result = graded(grader, answered("kmeans-assign", "from compiler import jit\n@jit(1)\n" + slow))
    assert (result.score, result.complexity.line) == (8, 4)


@pytest.mark.parametrize(
    ("source", "cause"),
    [("@profile\n" + RIGHT, "@profile"), ("%%writefile mine.py\n" + RIGHT, "Import it")],
)
def test_a_function_that_a_kernel_would_not_define_is_told_why(grader, source, cause):
    result = graded(grader, answered("kmeans-assign", source))
    assert result.score == 0
    assert cause in result.message


@pytest.mark.parametrize("exercise", ALL)
def test_a_handout_with_every_cell_edited_gets_no_note(grader, exercise):
    notebook = handout(exercise)
    for cell in notebook["cells"]:
        cell["source"] = [*cell["source"], "\n# edited"]
    assert graded(grader, notebook).notes == []


def test_an_alias_keeps_the_handouts_exercise(grader):
    source = solution("ward-update").replace("ward_update", "lance_williams")
    result = graded(grader, answered("ward-update", source + "ward_update = lance_williams"))
    assert (result.exercise, result.score) == ("ward-update", 10)


def test_a_timed_cell_in_an_exported_script_is_graded(grader):
    body = assign_clusters("'one', \"two\"")
    script = f"import numpy as np\nget_ipython().run_cell_magic('time', '', {body!r})\n"
    assert graded(grader, script.encode(), filename="exported.py").score == 10


STEPS = solution("kmeans-assign") + solution("kmeans-update")


def test_pasted_exercises_do_not_stand_in_for_a_misnamed_answer(grader):
    source = STEPS + "def lloyd(points, centroids, max_iter):\n    return assign_clusters"
    result = graded(grader, answered("kmeans-lloyd", source))
    assert (result.exercise, result.score) == ("kmeans-lloyd", 0)
    assert "If `lloyd` is your answer" in result.message


def test_the_check_cell_tells_the_exercise_when_nothing_else_does(grader):
    sources = [solution("kmeans-plusplus"), RIGHT, "ready = check(assign_clusters)"]
    assert graded(grader, {"cells": list(map(code_cell, sources))}).exercise == "kmeans-assign"


def test_an_import_beside_a_stub_costs_only_that_function(grader):
    stub = "def cut_tree(linkage, k):\n    raise NotImplementedError\n"
    source = stub + solution("cut-tree").replace("cut_tree", "cut")
    notebook = answered("cut-tree", source + "from scipy.cluster.hierarchy import cut_tree")
    result = graded(grader, notebook)
    assert 4 < result.score < 6
    assert "from scratch" in result.message
