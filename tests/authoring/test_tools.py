"""`grade new`, `grade verify`, and the authoring guide."""

import json
import re

import pytest
from support import ROOT, answer_index, grade, save

from grader.core.course import load_course
from grader.grading.grader import Grader


@pytest.fixture
def scaffolded(tmp_path):
    assert grade("new", "running-max", cwd=tmp_path).returncode == 0
    return tmp_path


def test_a_new_exercise_works_at_once(scaffolded):
    done = grade("verify", "--solved", "release", cwd=scaffolded)
    assert done.returncode == 0, done.stdout
    solved = scaffolded / "release" / "running-max-solved.ipynb"
    assert "Public checks" in solved.read_text(encoding="utf-8")
    assert grade(solved, "--course", scaffolded).returncode == 0
    assert grade("new", "running-max", cwd=scaffolded).returncode == 2


@pytest.mark.parametrize(
    "listing",
    [
        (ROOT / "course.yaml").read_text(),
        "exercises:\n- id: a\n  title: A\n  functions: [a]\n  points: 1\n# mine\ntitle: T\n",
        "title: T\nexercises: [{id: a, title: A, functions: [a], points: 1}]  # mine\n",
        "exercises: []\n# mine\ntitle: T",
    ],
)
def test_a_new_exercise_joins_the_listing_and_keeps_its_comments(tmp_path, listing):
    (tmp_path / "course.yaml").write_text(listing)
    before = load_course(tmp_path).exercises
    assert grade("new", "fresh", cwd=tmp_path).returncode == 0
    *kept, added = load_course(tmp_path).exercises
    assert (tuple(kept), added.id) == (before, "fresh")
    assert (tmp_path / "course.yaml").read_text().count("#") == listing.count("#")


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("alternative.py", "max(largest[-1], value)", "value", "✗ alternative.py gets full marks"),
        (
            "slow.py",
            "[values[: i + 1].max() for i in range(len(values))]",
            "np.maximum.accumulate(values)",
            "passes the complexity check",
        ),
        ("mistakes.py", 'by="negative values"', 'by="one value"', "It passes that check"),
        ("checks.py", "key = Key(", "key = Kee(", "NameError"),
        ("checks.py", "Key(running_max", "Key(running_max, accepts=lambda: False", "raise Wrong"),
        ("checks.py", "Key(running_max", "Key(running_max, accepts=lambda result: 1", "`result`"),
        ("checks.py", "Key(running_max", "Key(running_max, accepts=lambda: int('x')", "literal"),
    ],
)
def test_verify_finds_what_is_unsound(scaffolded, file, old, new, said):
    path = scaffolded / "reference" / "running-max" / file
    path.write_text(path.read_text().replace(old, new))
    done = grade("verify", "--no-kernel", cwd=scaffolded)
    assert done.returncode == 1
    assert said in done.stdout


def test_the_guide_builds_a_sound_exercise(tmp_path):
    guide = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
    assert "grade new count-inversions" in guide
    grade("new", "count-inversions", cwd=tmp_path)
    files = re.findall(r"```python\n# (\S+\.py)\n(.*?)```", guide, re.DOTALL)
    assert len(files) == 6
    for name, text in files:
        (tmp_path / name).write_text(text, encoding="utf-8")
    done = grade("verify", "count-inversions", cwd=tmp_path)
    assert done.returncode == 0, done.stdout
    notebook = json.loads(
        (tmp_path / "exercises/count-inversions/count-inversions.ipynb").read_text()
    )
    attempt = "def count_inversions(values):\n    return int((np.diff(values) < 0).sum())"
    notebook["cells"][answer_index(notebook)]["source"] = attempt
    done = grade(save(notebook, tmp_path / "try.ipynb"), "--course", ".", cwd=tmp_path)
    assert "only neighbours" in done.stdout


@pytest.mark.parametrize("returns", ["list[list[str]]", "None"])
def test_an_answer_of_the_wrong_type_fails_and_does_not_break_the_checks(scaffolded, returns):
    right = "def running_max(values):\n    return [[word] for word in values]\n"
    (scaffolded / "reference/running-max/solution.py").write_text(right)
    (scaffolded / "reference/running-max/mistakes.py").unlink()
    (scaffolded / "reference/running-max/checks.py").write_text(
        "from grader import Key\nfrom .solution import running_max\nkey = Key(running_max)\n"
        "key.case('three', values=['x', 'z', 'y'], hint='')"
    )
    (scaffolded / "exercises/running-max/checks.py").write_text(
        "from grader import Task\n"
        f"task = Task('running_max(values)', returns={returns}, "
        "canonical=lambda groups: sorted(sorted(group) for group in groups))\n"
        "task.example('two', values=['b', 'a'], expect=[['a'], ['b']])"
    )
    with Grader(load_course(scaffolded)) as grader:
        assert grader.grade(right.replace("[word]", "(word,)").encode(), "a.py").score == 10
        for value in ("None", "3", "[1, 2]", "{'a': 1}.values()", "[['a', 'b']]"):
            result = grader.grade(f"def running_max(values): return {value}".encode(), "a.py")
            assert (result.status, result.score) == ("graded", 0)
