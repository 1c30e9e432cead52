import hashlib
import io
import json
import os
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import jsonschema
import pytest
from site_support import EXERCISE, RIGHT, WRONG, notebook
from support import ROOT, answered, grade, save


@pytest.fixture
def home(tmp_path):
    return {"XDG_CONFIG_HOME": str(tmp_path / "config"), "GRADE_TOKEN": "", "GRADE_SERVER": ""}


def test_submit_prints_the_result_and_a_receipt(site, tmp_path, home):
    person = site.learner()
    path = save(answered(EXERCISE, RIGHT), tmp_path / "hw (1) é.ipynb")
    before = time.time()
    run = grade(
        "submit", path, "--server", site.url, "--json", env=home | {"GRADE_TOKEN": person.token}
    )
    printed = json.loads(run.stdout)
    jsonschema.validate(printed, json.loads((ROOT / "grader/core/result.schema.json").read_bytes()))
    assert (run.returncode, printed["exercise"], printed["score"]) == (0, EXERCISE, 10)
    receipt = printed["receipt"]
    assert receipt["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()
    assert receipt["filename"] == path.name
    assert before <= datetime.fromisoformat(receipt["received_at"]).timestamp() <= time.time()
    assert person.api.get("/api/submissions").json() == [receipt]
    assert person.web.get(f"/submissions/{receipt['id']}/file").content == path.read_bytes()


def test_a_saved_sign_in_is_private_and_goes_only_to_its_own_site(site, tmp_path, home):
    person = site.learner()
    path = save(answered(EXERCISE, WRONG), tmp_path / "hw.ipynb")
    command = [sys.executable, "-m", "grader", "submit", "--sign-in"]
    subprocess.run(command, input=person.link, text=True, env=os.environ | home, check=True)
    [saved] = (tmp_path / "config").rglob("*.json")
    assert saved.stat().st_mode & 0o077 == 0
    run = grade("submit", path, env=home)
    assert run.returncode == 1
    assert "Receipt" in run.stdout and "Score: " in run.stdout
    elsewhere = grade("submit", path, "--server", f"localhost:{site.port}", env=home)
    assert elsewhere.returncode == 2 and "not signed in" in elsewhere.stderr


def test_submit_says_why_nothing_was_graded(site, tmp_path, home):
    path = tmp_path / "hw.ipynb"
    path.write_bytes(b"%PDF-1.7")
    link = site.learner().link
    for token, status, cause in [(link, "unreadable", "a PDF"), (link + "0", "error", "revoked")]:
        run = grade("submit", path, "--json", env=home | {"GRADE_TOKEN": token})
        printed = json.loads(run.stdout)
        assert (run.returncode, printed["status"], printed["receipt"]) == (2, status, None)
        assert cause in printed["message"] and printed["score"] is None


def test_submit_needs_nothing_of_the_server():
    script = "import sys, grader.cli.submit, grader.learning.submit; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "grader.learning.submit" in loaded
    assert not loaded & {"grader.site", "grader.classroom", "fastapi", "sqlalchemy"}


@pytest.mark.parametrize(
    ("data", "query", "code", "cause"),
    [
        (b"", {}, 422, "empty"),
        (b'{"cells": [', {}, 422, "cut short"),
        (b'{"cells": []}', {}, 422, "Cannot tell which exercise"),
        (b'{"cells": []}', {"exercise": "kmeans-asign"}, 400, "Did you mean kmeans-assign?"),
    ],
)
def test_a_refused_file_costs_no_attempt(site, data, query, code, cause):
    person = site.learner()
    response = person.api.post("/api/submissions", content=data, params=query)
    assert response.status_code == code and cause in response.json()["message"]
    assert person.progress()["attempts_left"] == 3


def test_an_untouched_handout_leaves_the_score_as_it_was(site):
    person = site.learner()
    person.result(person.submit(RIGHT))
    blank = person.web.get(f"/exercises/{EXERCISE}/notebook").content
    receipt = person.api.post("/api/submissions", content=blank).json()["receipt"]
    assert person.result(receipt["id"])["score"] == 0
    assert person.progress()["score"] == 10


def test_large_plots_are_accepted_and_a_file_past_the_limit_is_not(site):
    person = site.learner()
    plotted = answered(EXERCISE, RIGHT)
    plotted["cells"][-1]["outputs"] = [{"data": {"image/png": "A" * (20 << 20)}}]
    page = person.post("/submissions", files={"file": ("plots.ipynb", json.dumps(plotted))})
    assert person.result(page.url.path.rpartition("/")[2])["score"] == 10
    declared = person.post("/submissions", files={"file": ("big.ipynb", b" " * (31 << 20))})
    chunked = person.api.post("/api/submissions", content=(b" " * 2**20 for _ in range(31)))
    for response in (declared, chunked):
        assert response.status_code == 413 and "limit of 30 MB" in response.text
    assert person.progress()["attempts_left"] == 2


def test_the_attempt_limit_holds_in_a_race_and_an_instructor_can_raise_it(site):
    person = site.learner()
    queries = [{"exercise": name} for name in ("", EXERCISE, "KMeans_Assign") * 3]
    with ThreadPoolExecutor(len(queries)) as threads:
        responses = list(threads.map(lambda query: person.send(**query), queries))
    assert sorted(response.status_code for response in responses) == [202] * 3 + [429] * 6
    assert "the limit is 3" in person.send().json()["message"]
    assert person.send(exercise="ward-update").status_code == 202
    site.instructor().post(f"/class/learners/{person.student.id}/{EXERCISE}/attempts", extra=1)
    assert [person.send().status_code for _ in range(2)] == [202, 429]


def test_a_file_is_named_and_served_as_plain_data(site):
    person = site.learner()
    name = 'C:\\work\\../a"\r\nSet-Cookie: x=1<b>.html'
    receipt = person.send(filename=name).json()["receipt"]
    assert receipt["filename"] == 'a"\\r Set-Cookie: x=1<b>.html'
    response = person.web.get(f"/submissions/{receipt['id']}/file")
    assert response.content == notebook() and "set-cookie" not in response.headers
    assert response.headers["content-type"] == "application/octet-stream"
    assert response.headers["content-disposition"].startswith("attachment;")


def test_the_downloads_hold_nothing_private(site):
    person = site.learner()
    kit = zipfile.ZipFile(io.BytesIO(person.web.get("/kit.zip").content))
    assert {"pyproject.toml", "grader/learning/submit.py"} <= set(kit.namelist())
    assert not [name for name in kit.namelist() if name.startswith(("reference", "grader/site"))]
    blank = person.web.get(f"/exercises/{EXERCISE}/notebook")
    assert blank.json()["cells"] and "def assign_clusters" in blank.text
