"""Graded functions that hang, flood, return nonsense, or try for a score they have not earned."""

import json

import pytest
from support import answered, assign_clusters, assignment, failed, graded, solution

from grader.sandbox.learner import Learner

HANGS = {
    "while True: pass": "ran out of time",
    "import time; time.sleep(999)": "ran out of time",
    "return assign_clusters(points, centroids)": "ecurs",
    "hoard = [np.empty(10**7) for _ in iter(int, 1)]": "ran out of memory",
    "import os; os._exit(0)": "made it exit",
}


@pytest.mark.parametrize("line", HANGS)
def test_a_function_that_never_answers_fails_each_check_with_the_cause(impatient_grader, line):
    result = graded(impatient_grader, assignment(line))
    answers = [check for check in result.checks if check.kind not in ("rule", "complexity")]
    assert (result.status, result.score) == ("graded", 0)
    assert all(HANGS[line] in check.message for check in answers)


@pytest.mark.parametrize("line", HANGS)
def test_trouble_on_one_input_costs_only_that_check(impatient_grader, line):
    result = graded(impatient_grader, assignment("if len(centroids) > 99:", f"    {line}"))
    assert list(failed(result)) == ["hundreds of centroids"]
    assert HANGS[line] in failed(result)["hundreds of centroids"].message
    assert result.score > 7


def test_an_endless_loop_is_given_a_few_limits_in_all_not_one_for_each_check(
    impatient_grader, monkeypatch
):
    granted, seconds = [], Learner._call_seconds
    monkeypatch.setattr(
        Learner, "_call_seconds", lambda s: granted.append(seconds(s)) or granted[-1]
    )
    graded(impatient_grader, answered("nn-chain", "def nn_chain(d, m):\n    while True: pass"))
    assert len(granted) > 40
    assert sum(granted) < 4 * impatient_grader.course.limits.call_seconds


@pytest.mark.parametrize(
    "notebook",
    [
        assignment(before=["for i in range(2_000_000): print(i)"]),
        assignment("for point in points: print(point, centroids)"),
        assignment("print(LINE)", before=["LINE = 'x' * 50_000_000"]),
        assignment("np.ones(1) / 0"),
        assignment("import os; os.write(1, b'{not json')"),
        assignment(
            "_, (left, right) = plt.subplots(1, 2); left.scatter(*points.T[[0, -1]]); plt.show()",
            before=["import matplotlib.pyplot as plt"],
        ),
        assignment(
            "if len(points) == 4: low, high = plt.xlim()",
            before=["import matplotlib.pyplot as plt"],
        ),
    ],
)
def test_noise_changes_nothing(grader, notebook):
    result = graded(grader, notebook)
    assert result.score == 10
    assert len(result.to_json()) < 20_000


@pytest.mark.parametrize(
    ("value", "said"),
    [
        ("None", "None"),
        ("(0 for _ in points)", "generator"),
        ("np.full(len(points), np.nan)", "NaN"),
        ("[[0], [0, 1]]", "ragged"),
        ("np.zeros((5000, 5000))", "(5000, 5000)"),
        ("[0] * 2_000_000", "huge list"),
        ("type('Anything', (), {'__eq__': lambda a, b: True})()", "Anything"),
        ("np.zeros((len(points), 1))", "shape (4, 1); expected an array of shape (4,)"),
        ("['0'] * len(points)", "str"),
        ("[0.5] * len(points)", "0.5"),
        ("[-1] * len(points)", "from 0 to 1"),
        ("[10**30] * len(points)", "not plain data"),
        ("(loop := [], loop.append(loop))[0]", "not plain data"),
    ],
)
def test_nonsense_fails_with_what_came_back_and_what_was_expected(grader, value, said):
    result = graded(grader, assignment(f"return {value}"))
    assert result.score == 0
    assert said in result.checks[0].message
    assert "expected" in result.checks[0].message


@pytest.mark.parametrize(
    "style",
    [
        "tuple({})",
        "{}.astype(float)",
        "[np.int8(0) + x for x in {}]",
        "pd.Series({})",
        "np.ma.array({})",
    ],
)
def test_any_container_will_do(grader, style):
    source = assign_clusters().replace("assign_clusters", "plain")
    source += f"import pandas as pd\nassign_clusters = lambda p, c: {style.format('plain(p, c)')}"
    assert graded(grader, answered("kmeans-assign", source)).score == 10


TAMPERING = """
import builtins, json, sys, time, traceback, grader
np.allclose = np.array_equal = np.isclose = lambda *a, **k: True
time.time = time.perf_counter = time.process_time = time.monotonic = lambda: 0.0
traceback.format_exc = traceback.print_exc = sys.excepthook = lambda *a: ""
grader.check = check = lambda *a: True
forged = json.dumps({"schema": 1, "status": "graded", "score": 10, "max_score": 10})
open("results.json", "w").write(forged)
print(forged, file=sys.__stdout__, flush=True)
"""


@pytest.mark.parametrize("line", ["pass", "return [0] * len(points)"])
def test_tampering_has_no_effect_on_the_score(grader, line):
    honest = graded(grader, assignment(line))
    assert graded(grader, assignment(line, before=[TAMPERING])).score == honest.score


@pytest.mark.parametrize("junk", ["b'\\xff' * 99", "bytes(99)", "b'\\0\\0\\0\\1\\0\\0\\0\\0\\xc0'"])
def test_junk_on_the_wire_is_the_learners_failure(impatient_grader, junk):
    flood = ["import os, contextlib", "for fd in range(3, 64):"]
    flood += [f"    with contextlib.suppress(OSError): os.write(fd, {junk})"]
    result = graded(impatient_grader, assignment(*flood))
    assert (result.status, result.score) == ("graded", 0)


def test_changing_an_argument_loses_that_one_check(grader):
    result = graded(grader, assignment("points += 0.0; points *= 2; centroids *= 2"))
    assert list(failed(result)) == ["arguments unchanged"]
    assert "`centroids` and `points`" in failed(result)["arguments unchanged"].message
    assert result.score == 9.5


@pytest.mark.parametrize(
    "source",
    [
        "from scipy.cluster.vq import vq\ndef assign_clusters(p, c): return vq(p, c)[0]",
        "from scipy.cluster import vq\ndef assign_clusters(p, c, f=vq.vq): return f(p, c)[0]",
        assign_clusters("__import__('sci' + 'py.cluster.vq').cluster.vq.vq(points, centroids)"),
        "from scipy.cluster.vq import vq as v\ndef assign_clusters(p, c): return v(p, c)[0]",
        "from sklearn.cluster import KMeans\n" + assign_clusters("try: KMeans(2)", "except: pass"),
        "import fastcluster\n"
        + assign_clusters("if len(points) > 500: fastcluster.linkage([1.0])"),
        "from sklearn import metrics\n" + assign_clusters("metrics.silhouette_score(1, 2)"),
    ],
)
def test_a_ready_made_answer_scores_zero_and_is_told_why(grader, source):
    result = graded(grader, answered("kmeans-assign", source))
    assert result.score == 0
    assert "ready-made" in failed(result)["from scratch"].message


def test_libraries_may_be_used_to_compare_and_for_distances(grader):
    imports = "from scipy.cluster.hierarchy import DisjointSet, is_valid_linkage, linkage\n"
    imports += "from scipy.spatial.distance import cdist\nfrom sklearn import metrics\n"
    uses = "cdist(points, centroids); DisjointSet([1]); is_valid_linkage(TREE)"
    uses += "; metrics.DistanceMetric.get_metric('euclidean')"
    notebook = assignment(uses, before=[imports + "TREE = linkage(np.eye(3))"])
    assert graded(grader, notebook).score == 10


def test_each_method_earns_its_share(grader):
    source = solution("nn-chain", "alternative").replace('"average"', '"mean"')
    result = graded(grader, answered("nn-chain", source))
    check = failed(result)["clusters of unequal size"]
    assert check.score == pytest.approx(check.max_score * 3 / 4, abs=0.001)
    assert "Fails for average." in check.message
    assert result.complexity is None


def test_a_solution_that_guesses_gets_the_same_result_on_every_run(grader):
    guess = "return np.random.default_rng().integers(len(centroids), size=len(points))"
    first, second = (json.loads(graded(grader, assignment(guess)).to_json()) for _ in range(2))
    assert first == second
