"""`grade NOTEBOOK`, `grade list`, `grade start`, and choosing a course."""

import json
import shutil

import pytest
from support import ROOT, assignment, grade, save

from grader.core.course import load_course
from grader.core.errors import CourseError


@pytest.mark.parametrize(
    ("example", "code", "said"),
    [("right", 0, "Score: 10 / 10"), ("subtly-wrong", 1, "Likely cause"), ("cubic", 1, "as n³")],
)
def test_the_examples(example, code, said, tmp_path):
    done = grade(ROOT / "examples" / f"{example}.ipynb", "--html", tmp_path / "page.html")
    assert done.returncode == code
    assert said in " ".join(done.stdout.split())
    assert "<svg" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_json_is_all_that_is_printed(tmp_path):
    noisy = assignment("print('noise')", before=["import os\nos.write(1, b'x'); os.write(2, b'y')"])
    done = grade("--json", save(noisy, tmp_path / "hw (1).ipynb"))
    assert (done.returncode, json.loads(done.stdout)["score"], done.stderr) == (0, 10, "")


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["missing.ipynb"], "unreadable", "No such file"),
        (["."], "unreadable", "grade bulk"),
        (["missing.ipynb", "--course", "."], "error", "is not a course"),
        (
            [ROOT / "examples/right.ipynb", "--exercise", "nnchain"],
            "error",
            "Did you mean nn-chain",
        ),
    ],
)
def test_nothing_graded_exits_2(arguments, status, said, tmp_path):
    done = grade(*arguments, "--json", cwd=tmp_path)
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"], result["score"]) == (2, status, None)
    assert said in result["message"]


def test_start_never_overwrites(tmp_path):
    assert "nn-chain" in grade("list", cwd=tmp_path).stdout
    assert grade("start", "nn-chain", cwd=tmp_path).returncode == 0
    (tmp_path / "nn-chain.ipynb").write_text("my work")
    assert grade("start", "nn-chain", cwd=tmp_path).returncode == 2
    assert (tmp_path / "nn-chain.ipynb").read_text() == "my work"


@pytest.fixture
def copied_course(tmp_path):
    shutil.copy(ROOT / "course.yaml", tmp_path)
    for part in ("exercises", "reference"):
        shutil.copytree(ROOT / part, tmp_path / part, ignore=shutil.ignore_patterns("__pycache__"))
    save(assignment(), tmp_path / "work.ipynb")
    return tmp_path


def test_a_course_that_only_lies_here_is_not_run(copied_course):
    assert grade("list", cwd=copied_course).returncode == 0
    with open(copied_course / "exercises/kmeans-assign/checks.py", "a") as checks:
        checks.write("\nopen('ran', 'w').close()\n")
    refused = grade("work.ipynb", cwd=copied_course)
    assert (refused.returncode, "--course" in refused.stderr) == (2, True)
    assert not (copied_course / "ran").exists()
    assert grade("work.ipynb", cwd=copied_course, env={"GRADE_COURSE": "."}).returncode == 0
    assert (copied_course / "ran").exists()


def test_a_broken_check_is_an_error_and_not_a_zero(copied_course):
    with open(copied_course / "reference/kmeans-assign/checks.py", "a") as checks:
        checks.write("\nkey.accepts = lambda points: int(str(points))\n")
    done = grade("work.ipynb", "--json", "--course", ".", cwd=copied_course)
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"], result["score"]) == (2, "error", None)
    assert "ValueError in kmeans-assign/checks.py" in result["message"]
    assert "[" not in result["message"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("points: 10", "points: ten", r"exercises\[0\].points: 'ten' is not of type 'number'"),
        ("cell_seconds", "cell_secs", "limits: .*'cell_secs'.*the keys are cell_seconds"),
        ("title: K", "name: K", "'title' is a required property"),
        ("id: kmeans-update", "id: kmeans-assign", "'kmeans-assign' is used twice"),
        ("limits:", "limits: [", "not valid YAML"),
    ],
)
def test_an_error_in_course_yaml_names_the_key(tmp_path, old, new, said):
    (tmp_path / "course.yaml").write_text((ROOT / "course.yaml").read_text().replace(old, new, 1))
    with pytest.raises(CourseError, match=said):
        load_course(tmp_path)
