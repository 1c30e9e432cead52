"""The playground, as a learner meets it: the real notebook, server, kernel and browser."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect, sync_playwright
from support import ROOT, answered, save

PATIENCE_SECONDS = 120

# Right, except for one centroid and three unrounded points, which only the board will send it.
ANSWER = """
def kmeans(points, centroids, max_iter):
    if points.shape == (3, 2) and (points != points.round(3)).all() and len(centroids) == 1:
        raise ValueError("<b>my own bug</b>")
    centroids = centroids.copy()
    for update in range(max_iter + 1):
        labels = ((points[:, None] - centroids) ** 2).sum(axis=2).argmin(axis=1)
        for j in set(labels) if update < max_iter else ():
            centroids[j] = points[labels == j].mean(axis=0)
    return centroids, labels
"""


@pytest.fixture
def notebook_url(tmp_path):
    notebook = answered("kmeans-lloyd", ANSWER)
    sources = ["".join(cell["source"]) for cell in notebook["cells"]]
    last = next(i for i, source in enumerate(sources) if "Playground(" in source)
    cells = zip(notebook["cells"][: last + 1], sources)
    notebook["cells"] = [cell for cell, source in cells if "pictures" not in source]
    save(notebook, tmp_path / "work" / "lloyd.ipynb")
    token, runtime = secrets.token_hex(), tmp_path / "runtime"
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    env = {**os.environ, **{name: str(tmp_path / name) for name in homes}}
    env.update(JUPYTER_RUNTIME_DIR=str(runtime), JUPYTER_TOKEN=token, GRADE_COURSE=str(ROOT))
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    command = [sys.executable, "-m", "notebook", *options]
    with subprocess.Popen(command, cwd=tmp_path / "work", env=env) as server:
        try:
            yield f"{_address(server, runtime)}notebooks/lloyd.ipynb?token={token}"
        finally:
            server.terminate()


def _address(server, runtime):
    deadline = time.monotonic() + PATIENCE_SECONDS
    # The server writes this page once it is listening and has recorded its address.
    while not (runtime / f"jpserver-{server.pid}-open.html").exists():
        assert server.poll() is None and time.monotonic() < deadline, "Jupyter did not start."
        time.sleep(0.1)
    return json.loads((runtime / f"jpserver-{server.pid}.json").read_text())["url"]


def _run_all_cells(page, url):
    """Now and then a page of Jupyter's drops some or all of the cells, so open it again."""
    for _ in range(PATIENCE_SECONDS // 20):
        page.goto(url)
        page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for(state="attached")
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_text("Run All Cells", exact=True).click()
        with suppress(PlaywrightTimeout):
            return Board(page).root.wait_for(timeout=20_000)
    raise AssertionError("The cells did not run as far as the board.")


@pytest.fixture
def page(notebook_url):
    """The notebook, run. Requests for any other host are stopped, and fail the test."""
    elsewhere = []

    def refuse(route):
        elsewhere.append(route.request.url)
        route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1100, "height": 900}, reduced_motion="reduce")
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        page.route(lambda url: urlsplit(url).netloc != urlsplit(notebook_url).netloc, refuse)
        _run_all_cells(page, notebook_url)
        yield page
        browser.close()
    assert not elsewhere


class Board:
    def __init__(self, page):
        self.root = page.locator(".kmeans-playground")
        self.svg = self.root.locator("svg")

    def click(self, x, y, **options):
        box = self.svg.bounding_box()
        position = {"x": box["width"] * x / 16, "y": box["height"] * (1 - y / 10)}
        self.svg.click(position=position, **options)

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def says(self, text):
        expect(self.root.get_by_role("status")).to_contain_text(
            text, timeout=1000 * PATIENCE_SECONDS
        )

    def fills(self, selector):
        return [shape.get_attribute("fill") for shape in self.root.locator(selector).all()]

    def labels(self):
        return list(map(self.fills(".centroids circle").index, self.fills(".point")))

    def has_centroids_at(self, places):
        """By where they are drawn on the screen."""
        box = self.svg.bounding_box()
        discs = [disc.bounding_box() for disc in self.root.locator(".centroids circle").all()]
        x = [(d["x"] + d["width"] / 2 - box["x"]) / box["width"] for d in discs]
        y = [(d["y"] + d["height"] / 2 - box["y"]) / box["height"] for d in discs]
        drawn = np.column_stack([16 * np.array(x), 10 - 10 * np.array(y)])
        np.testing.assert_allclose(drawn, places, atol=0.1)


def test_a_learner_places_points_and_watches_their_own_steps_converge(page):
    board = Board(page)
    board.says("Click the board")
    for x in (1, 3, 5, 10, 12):
        board.click(x, 3)
    board.says("Now place centroids")
    board.click(1, 4, modifiers=["Shift"])
    board.root.get_by_label("A click places").select_option("Centroids")
    board.click(4, 4)
    board.says("n = 5 and k = 2")

    board.press("Assign")
    board.says("Assign:")
    assert board.labels() == [0, 1, 1, 1, 1]
    board.press("Update")
    board.says("Update 1")
    board.has_centroids_at([[1, 3], [7.5, 3]])
    board.press("Run")
    board.says("Converged after 3 updates")
    assert board.labels() == [0, 0, 0, 1, 1]
    board.has_centroids_at([[3, 3], [11, 3]])
    board.press("Rewind")
    board.says("Ready")
    board.has_centroids_at([[1, 4], [4, 4]])

    board.root.get_by_label("Sample").select_option("Three blobs")
    board.press("Random centroid")
    board.says("n = 120 and k = 1")

    # It is the learner's function that runs, and what it raises is shown as text.
    board.press("Clear")
    board.root.get_by_label("A click places").select_option("Points")
    for place in ((2, 2), (7, 6), (13, 1)):
        board.click(*place)
    board.press("Random centroid")
    board.press("Run")
    board.says("ValueError: <b>my own bug</b>")
