"""The autograder zip's own scripts, run in Gradescope's folder layout."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing

import pytest
from installs import environment
from support import assignment, grade, handout, save

from grader.sandbox.launcher import Launcher
from grader.sandbox.policy import Policy


@pytest.fixture(scope="module")
def root(open_folder):
    archive = open_folder / "autograder.zip"
    assert grade("gradescope", "kmeans-assign", "--out", archive).returncode == 0
    shutil.unpack_archive(archive, open_folder / "source")
    shutil.copy(open_folder / "source" / "run_autograder", open_folder)
    (open_folder / "submission_metadata.json").write_text("{}")
    # The environment borrows its libraries, so that pip has none to download.
    environment(open_folder / "venv")
    offline = {"PIP_NO_DEPS": "1", "PIP_NO_BUILD_ISOLATION": "0", "PIP_IGNORE_INSTALLED": "1"}
    settings = {**os.environ, **offline, "PYTHON": sys.executable}
    subprocess.run(["bash", open_folder / "source" / "setup.sh"], env=settings, check=True)
    return open_folder


def run(root, **files):
    for name in ("submission", "results"):
        shutil.rmtree(root / name, ignore_errors=True)
        (root / name).mkdir()
    for name, notebook in files.items():
        save(notebook, root / "submission" / f"{name}.ipynb")
    subprocess.run(["bash", root / "run_autograder"], cwd=root, check=True)
    return json.loads((root / "results" / "results.json").read_text())


def test_the_answer_is_found_and_graded_with_the_hidden_checks_out_of_reach(root):
    pry = f"open({str(root / 'source/course/reference/kmeans-assign/checks.py')!r})"
    results = run(root, a_blank=handout("kmeans-assign"), mine=assignment(before=[pry]))
    assert results["score"] == 10 == pytest.approx(sum(test["score"] for test in results["tests"]))
    assert "hundreds of centroids" in [test["name"] for test in results["tests"]]
    assert "PermissionError" in results["output"] or "FileNotFoundError" in results["output"]
    assert not list((root / "venv").glob("lib/*/site-packages/grader/course/reference"))


def test_a_wrong_or_missing_answer_is_explained(root):
    wrong = run(root, mine=assignment("points, centroids = points[:, :2], centroids[:, :2]"))
    assert 0 < wrong["score"] < 10
    assert any(test["status"] == "failed" and test["output"] for test in wrong["tests"])
    assert ".ipynb" in run(root)["output"]


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root, as in Gradescope")
def test_without_landlock_or_namespaces_file_permissions_must_close_the_secrets(open_folder):
    secret = open_folder / "secret"
    secret.mkdir()
    (secret / "checks.py").write_text("hidden")
    for mode, stopped in ((0o755, False), (0o700, True)):
        secret.chmod(mode)
        layers = frozenset({"limits", "user", "seccomp"})
        with closing(Launcher(Policy((secret,), 1024), layers)) as launcher:
            assert all(launcher.report.stopped.values()) == stopped
