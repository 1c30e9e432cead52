"""What a learner is told, and what they are not."""

import json
import random
import re
import shutil

import jsonschema
import numpy as np
import pytest
from playwright.sync_api import sync_playwright
from support import ROOT, answer_index, answered, assignment, failed, graded, solution

from grader.core.values import decode_value, encode_value
from grader.feedback.page import render_page
from grader.feedback.terminal import render_terminal

SCHEMA = json.loads((ROOT / "grader/core/result.schema.json").read_text())
MANHATTAN = """
def assign_clusters(points, centroids):
    return [min(range(len(centroids)), key=lambda j: sum(abs(p - centroids[j]))) for p in points]
"""
FIRST_TWO = "points, centroids = points[:, :2], centroids[:, :2]"
HOSTILE = "<script>document.title='run'</script> [bold] \x1b[31m \u202e =SUM(A1)"


def test_a_failed_property_shows_the_smallest_input_and_a_line_that_reproduces_it(grader):
    detail = failed(graded(grader, assignment(FIRST_TWO)))[
        "every point gets a nearest centroid"
    ].detail
    points, centroids = eval(
        detail.call, {"np": np, "assign_clusters": lambda *arguments: arguments}
    )
    assert (points.shape, centroids.shape) == ((1, 3), (2, 3))
    assert np.abs(centroids).sum() + np.abs(points).sum() <= 2
    assert re.search(
        r"Point 0 got centroid 0, at distance 1, but centroid 1 is nearer", detail.reason
    )
    assert (detail.returned, detail.expected) == ("[0]", "[1]")


def test_a_linkage_is_told_which_pair_was_closer(grader):
    source = solution("nn-chain", "slow_argmin").replace("d.argmin()", "np.isinf(d).argmin()")
    check = failed(graded(grader, answered("nn-chain", source)))["each row joins a closest pair"]
    assert re.search(r"Row 0 joins 0 and 1 at \S+, but \d and 2 are closer, at", check.message)
    assert [panel.title for panel in check.detail.panels] == ["Yours", "A right answer"]


def test_an_exception_shows_the_learners_own_lines_only(grader):
    notebook = assignment("helper(points)", before=["def helper(x):\n    return np.stack([x, 1])"])
    cell = answer_index(notebook) + 1
    assert graded(grader, notebook).checks[0].detail.reason.split("\n")[1:] == [
        f"  cell {cell}, line 2: helper(points)",
        f"  cell {cell - 1}, line 2: return np.stack([x, 1])",
    ]


def test_a_known_mistake_is_recognised_however_it_is_written(grader):
    result = graded(grader, answered("kmeans-assign", MANHATTAN))
    assert [mistake.name for mistake in result.mistakes] == ["manhattan"]
    assert "Manhattan" in render_terminal(result)


def test_an_unknown_mistake_gets_no_hint_meant_for_another(grader):
    assert graded(grader, assignment("return [0] * len(points)")).mistakes == []


@pytest.mark.parametrize(
    "leak",
    [
        "print(SEEN); return None",
        "raise ValueError(SEEN)",
        "raise type(SEEN, (Exception,), {})()",
        "return SEEN",
        "return type(SEEN, (), {})()",
        "points[:] = 0; import os; os._exit(1) if len(SEEN) > 99 else None",
    ],
)
def test_a_hidden_input_never_comes_back(grader, course, leak):
    remember = "global SEEN; SEEN = f'<{points.shape}{centroids.shape}>' + SEEN[:80]"
    result = graded(grader, assignment(remember, leak, before=["SEEN = ''"]))
    hidden = [check for check in result.checks if check.kind == "hidden"]
    shown = result.to_json().decode() + render_page([result]) + render_terminal(result)
    suite = grader.marking(course.exercise("kmeans-assign")).suite
    cases = [c.trials[0].cases[0].arguments for c in suite.checks if c.kind == "hidden"]
    marks = [f"{c['points'].shape}{c['centroids'].shape}" for c in cases if len(c["points"]) > 9]
    assert marks
    assert not [mark for mark in marks if mark in shown]
    assert all(
        check.detail.hint and not check.detail.labelled() for check in hidden if check.detail
    )
    assert not any("<" in check.message for check in hidden)


def test_results_match_the_shipped_schema(grader):
    slow = answered("kmeans-assign", solution("kmeans-assign", "slow_append"))
    for notebook in (assignment(), assignment(FIRST_TWO, before=["1 / 0"]), slow, b""):
        result = json.loads(graded(grader, notebook).to_json())
        jsonschema.validate(result, SCHEMA)
        assert sum(check["score"] for check in result["checks"]) == pytest.approx(
            result["score"] or 0
        )


def test_a_learners_text_stays_text_and_the_page_needs_nothing_else(grader, tmp_path):
    hostile = assignment(f"print({HOSTILE!r}); raise ValueError({HOSTILE!r})  # {HOSTILE}")
    slow = answered("nn-chain", solution("nn-chain", "slow_argmin"))
    results = [graded(grader, notebook) for notebook in (hostile, assignment(FIRST_TWO), slow)]
    assert "\x1b[31m " not in render_terminal(results[0])
    assert "[bold] \\x1b[31m \\u202e" in render_terminal(results[0])
    (tmp_path / "page.html").write_text(render_page(results, HOSTILE), encoding="utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, requests = browser.new_page(viewport={"width": 380, "height": 800}), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "page.html").as_uri())
        assert len(requests) == 1
        assert page.locator("script").count() == 0
        assert "<script>document.title" in page.locator(".detail").first.inner_text()
        assert page.get_by_role("img", name="Yours").count() >= 1
        assert {"n²", "n³", "yours", "reference"} <= set(
            page.locator(".growth text").all_text_contents()
        )
        assert page.evaluate("document.documentElement.scrollWidth") <= 380


def test_damaged_replies_decode_to_something_or_to_nothing():
    rng = random.Random(0)
    structure, arrays = encode_value([np.eye(3), {"a": (1, None, "x")}, np.arange(4), object()])
    assert decode_value(structure, arrays)[2].tolist() == [0, 1, 2, 3]
    for _ in range(5000):
        damaged = bytearray(structure)
        for _ in range(rng.randint(1, 4)):
            damaged[rng.randrange(len(damaged))] = rng.randrange(256)
        assert len(repr(decode_value(bytes(damaged), arrays[: rng.randint(0, len(arrays))]))) < 9999
