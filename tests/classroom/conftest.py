"""A one-exercise course, and helpers that run the class commands and read what they write."""

import csv
import io
import json
import shutil
import zipfile
from types import SimpleNamespace

import pytest
import yaml
from click.testing import CliRunner
from support import ROOT, answered, solution

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.pool.base import Pool
from grader.classroom.pool.start import start_pool
from grader.cli import grade as grade_command
from grader.core.errors import UserError

MANHATTAN = """\
import numpy as np
def assign_clusters(points, centroids):
    return np.abs(points[:, None] - centroids).sum(axis=2).argmin(axis=1)
"""


def notebook(source, exercise="kmeans-assign"):
    return json.dumps(answered(exercise, source)).encode()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


@pytest.fixture(scope="session")
def work():
    """Files for learners to hand in, and ways to make more."""
    return SimpleNamespace(
        right=notebook(solution("kmeans-assign")),
        wrong=notebook(MANHATTAN),
        ward=notebook(solution("ward-update"), "ward-update"),
        notebook=notebook,
        zipped=zipped,
    )


class Borrowed(Pool):
    """A real pool that outlives one command, since starting one costs more than most tests."""

    size = 1

    def __init__(self, pool):
        self._pool = pool

    def ready(self):
        self._pool.ready()

    def submit(self, *job):
        return self._pool.submit(*job)

    def close(self):
        pass


@pytest.fixture(scope="session")
def shared_pool(course):
    with start_pool(course, jobs=1) as pool:
        yield Borrowed(pool)


class Class:
    """One class's DIR. Commands run in this process."""

    def __init__(self, root):
        self.root, self.out = root, root / "out"

    def folder(self, files, name="in"):
        for path, data in files.items():
            (self.root / name / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name / path).write_bytes(data)
        return self.root / name

    def file(self, name, data):
        (self.root / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return self.root / name

    def zip(self, files, name="download.zip"):
        return self.file(name, zipped(files))

    def run(self, command, *args):
        where = [*args[:1], "--out", self.out] if command == "bulk" else [self.out, *args[:1]]
        arguments = [command, *map(str, [*where, *args[1:]])]
        result = CliRunner().invoke(grade_command, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    def bulk(self, *args):
        return self.run("bulk", *args).stdout

    def refusal(self, *args):
        with pytest.raises(UserError) as error:
            self.run(*args)
        return str(error.value)

    def export(self, file_format, *args):
        text = self.run("export", "--format=" + file_format, *args).stdout
        return list(csv.reader(io.StringIO(text)))

    def rows(self, name="grades.csv"):
        with open(self.out / name, encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def scores(self):
        """Student -> "right", "wrong" or the status, where each student has one row."""
        rows = self.rows()
        assert len({row["student"] for row in rows}) == len(rows)
        marks = {True: "right", False: "wrong"}
        return {
            row["student"]: marks[row["score"] == row["max_score"]]
            if row["score"]
            else row["status"]
            for row in rows
        }

    def outcomes(self):
        return {row["file"]: row["outcome"] for row in self.rows("files.csv")}

    def text(self, name):
        return (self.out / name).read_text(encoding="utf-8")

    def book(self):
        return Gradebook.open(self.out, create=True)


@pytest.fixture
def alone(tmp_path):
    """A class whose commands start pools of their own."""
    return Class(tmp_path)


@pytest.fixture
def room(alone, shared_pool, monkeypatch):
    monkeypatch.setattr("grader.classroom.pool.start.start_pool", lambda *_, **__: shared_pool)
    return alone


@pytest.fixture
def own_course(tmp_path):
    """A copy of the course with two exercises, free to be edited."""
    root = tmp_path / "course"
    for part in ("exercises", "reference"):
        shutil.copytree(ROOT / part, root / part, ignore=shutil.ignore_patterns("__pycache__"))
    settings = yaml.safe_load((ROOT / "course.yaml").read_bytes())
    kept = ("kmeans-assign", "ward-update")
    for exercise in settings["exercises"]:
        for part in ("exercises", "reference") if exercise["id"] not in kept else ():
            shutil.rmtree(root / part / exercise["id"], ignore_errors=True)
    settings["exercises"] = [e for e in settings["exercises"] if e["id"] in kept]
    (root / "course.yaml").write_text(yaml.safe_dump(settings))
    return root
