"""Installed outside the checkout, the grader brings its course and keeps it from the worker."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig

import pytest
from installs import install, run_grade
from support import ROOT, assignment, save

NOBODY = 65534
PRY = """
import grader, pathlib
course = pathlib.Path(grader.__file__).parent / "course"
open(course / "reference" / "kmeans-assign" / "solution.py")
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The working tree's files as a git repository of their own."""
    folder = tmp_path_factory.mktemp("project")
    for name in ("grader", "exercises", "reference"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "course.yaml"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
        subprocess.run([*git, *command], check=True)
    return folder


@pytest.fixture(scope="module")
def wheel(project, open_folder):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", open_folder, project]
    subprocess.run(build, check=True, capture_output=True)
    return next(open_folder.glob("*.whl"))


def assert_grades_in_confinement(installed, folder, **options):
    path = save(assignment("import scipy.optimize", before=[PRY]), folder / "work.ipynb")
    done = run_grade(installed, path, "--json", cwd=folder, **options)
    result = json.loads(done.stdout)
    assert (done.returncode, result["score"], result["hidden_checks_remain"]) == (0, 10, False)
    assert result["notes"][0]["message"].startswith(("PermissionError", "FileNotFoundError"))


def test_from_a_wheel_in_a_private_folder(wheel, tmp_path):
    installed = install(wheel, tmp_path / "venv")
    assert list(installed.glob("lib/*/site-packages/grader/course/reference/*/solution.py"))
    subprocess.run(["chmod", "-R", "go-rwx", installed], check=True)
    assert_grades_in_confinement(installed, tmp_path)


def test_from_a_git_url(project, tmp_path):
    assert_grades_in_confinement(install(f"git+{project.as_uri()}", tmp_path / "venv"), tmp_path)


@pytest.mark.skipif(os.geteuid() != 0, reason="all the other tests ran as an ordinary user")
def test_as_an_ordinary_user(wheel, open_folder):
    as_nobody = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
    python = "/usr/bin/python{}.{}".format(*sys.version_info)
    readable = ["test", "-r", sysconfig.get_path("purelib"), "-a", "-x", python]
    if subprocess.run(readable, **as_nobody).returncode:
        pytest.skip("needs this Python and its libraries where another user can read them")
    installed = install(wheel, open_folder / "venv", python)
    assert_grades_in_confinement(installed, open_folder, **as_nobody)
    report = run_grade(installed, "doctor", cwd=open_folder, **as_nobody)
    assert report.returncode == 0
    assert "off  an unused user" in report.stdout
