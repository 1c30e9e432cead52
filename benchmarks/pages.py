"""Every page, API route and gradebook command, for a usual class and one ten times its size.

python benchmarks/pages.py [--sizes 300 3000] [--keep FOLDER]
"""

import argparse
import json
import os
import random
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

import httpx
import psutil
from classes import EXERCISES, answers, notebook
from msgspec.structs import replace
from scale import grade
from site_load import serving
from sqlalchemy import insert

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.records import Rules
from grader.classroom.gradebook.versions import Versions
from grader.classroom.intake.enrolment import enrol_from
from grader.classroom.intake.take_in import take_in
from grader.core.course import bundled_root, load_course
from grader.grading.grader import Grader
from grader.site import accounts

DOWNLOADED, OTHER = EXERCISES
DUE, DAY = 1_700_000_000, 86_400
REPEATS = 3
NEW_RESULTS = "`grade bulk`, adding a week's results to every page"


def samples(course):
    """(notebook, result) from real grading: half right, the rest wrong or crashing."""
    with Grader(course) as grader:
        files = [
            json.dumps(notebook(exercise, answer.source), indent=1).encode()
            for exercise in EXERCISES
            for answer in answers(exercise, 8)
        ]
        return [(data, grader.grade(data, "work.ipynb")) for data in files]


def write_inputs(folder, size, graded):
    """A roster, and a Canvas download of one exercise in which no two files are the same."""
    (folder / "download").mkdir(parents=True)
    lines = ["student,name,email,canvas id"]
    for n in range(size):
        lines.append(f"s{n:05},Learner {n},s{n}@example.edu,{n + 1}")
        path = folder / "download" / f"learner_{n + 1}_{9000 + n}_work.ipynb"
        path.write_bytes(graded[n % 8][0] + b" " * (n // 8))
    (folder / "roster.csv").write_text("\n".join(lines), encoding="utf-8")


def fill(book, folder, graded):
    """The download, and two to four attempts at each other exercise, a few of them late.

    Grading so many would take hours, so each attempt is given one of the real results.
    """
    rng, versions = random.Random(0), Versions(book.course)
    enrol_from(book, folder / "roster.csv", print)
    take_in(book, folder / "download", None, [])
    with book.write() as connection:
        for stored in book.submissions():
            book.record(stored, graded[(stored.rank - 9000) % 8][1], versions)
        students = book.students()
        for exercise in book.course.exercises:
            book.set_rules(exercise.id, Rules(DUE, penalty=10))
            if exercise.id == DOWNLOADED:
                continue
            # The first few go in as the site puts them, and the rest are copies of those rows.
            models = []
            for student, (data, result) in zip(students, graded):
                stored = book.add_submission(student.id, "work.ipynb", data, arrived_at=DUE - DAY)
                result = replace(result, exercise=exercise.id, title=exercise.title)
                book.record(stored, result, versions)
                models.append((book.submissions(id=stored.id)[0], result.to_json()))
            rows, results = [], []
            for student in students:
                for _ in range(rng.randint(2, 4)):
                    model, result = rng.choice(models)
                    row = {name: getattr(model, name) for name in model.__struct_fields__}
                    row["id"] = stored.id + len(rows) + 1
                    row["student_id"], row["requested"] = student.id, exercise.id
                    row["arrived_at"] = DUE + rng.uniform(-6, 0.1) * DAY
                    rows.append(row)
                    results.append({"submission_id": row["id"], "json": result})
            connection.execute(insert(tables.submissions), rows)
            connection.execute(insert(tables.results), results)


def commands(book, folder):
    out = folder / "class"
    bulk = ["bulk", folder / "download", "--out", out, "--roster", folder / "roster.csv"]
    for name, arguments in {
        "`grade bulk`, writing every feedback page": bulk,
        "`grade bulk`, unchanged": bulk,
        NEW_RESULTS: bulk,
        "`grade export`": ["export", out],
        "`grade export --format canvas`": ["export", out, "--format=canvas"],
        "`grade export --exercise`": ["export", out, "--format=canvas", "--exercise", OTHER],
        "`grade override`": ["override", out, "s00020", OTHER, 7],
        "`grade deadline`, listing": ["deadline", out],
        "`grade deadline`": ["deadline", out, OTHER, "2030-01-31"],
        "`grade extend`": ["extend", out, "s00021", DOWNLOADED, "--days=2"],
        "`grade invite --roster`": ["invite", out, "--roster", folder / "roster.csv"],
        "`grade invite --student`": ["invite", out, "--student", "s00022", "--reissue"],
    }.items():
        with book.write():
            for stored in book.submissions(exercise=DOWNLOADED) if name == NEW_RESULTS else ():
                book.amend(stored, graded_at=time.time())
        before = os.times()
        run = grade(*arguments)
        if arguments is bulk and " 0 graded now" not in run.output:
            sys.exit(f"The rerun graded again:\n{run.output}")
        seconds = sum(os.times()[2:4]) - sum(before[2:4])
        yield name, f"{seconds:.2f} s, {run.peak_mb:.0f} MB"


def routes(book, work):
    """Yields each route's first time and its usual one."""
    student, other = book.students()[20:22]
    token, staff_token = accounts.issue(book, student), accounts.issue(book, "Staff")
    attempt = book.submissions(student_id=student.id)[-1].id
    mark = f"/class/learners/{other.id}/{OTHER}"
    with (
        serving(book) as url,
        httpx.Client(base_url=url, trust_env=False, timeout=120) as learner,
        httpx.Client(base_url=url, trust_env=False, timeout=120) as staff,
    ):
        [server] = [child for child in psutil.Process().children() if "serve" in child.cmdline()]

        def timed(client, method, path, **request):
            seconds = []
            while len(seconds) < (2 if sum(seconds) > 2 else 1 + REPEATS):
                start = time.perf_counter()
                response = client.request(method, path, **request)
                seconds.append(time.perf_counter() - start)
                if response.is_error:
                    sys.exit(f"{method} {path} gave {response.status_code}:\n{response.text}")
            name = re.sub(r"/\d+", "/N", path).replace(OTHER, "ID").replace(DOWNLOADED, "ID")
            usual = statistics.median(seconds[1:])
            return f"`{method} {name}`", f"{1000 * usual:,.0f} ms ({1000 * seconds[0]:,.0f})"

        def form(client, **fields):
            return {
                "key": re.search(r'name="key" value="(\w+)"', client.get("/kit").text)[1]
            } | fields

        yield timed(learner, "GET", "/sign-in")
        yield timed(learner, "POST", "/sign-in", data={"token": token})
        staff.post("/sign-in", data={"token": staff_token})
        learner.headers["Authorization"] = f"Bearer {token}"
        for path in (
            *("/", "/static/site.css", "/kit", "/kit.zip"),
            *(f"/exercises/{OTHER}", f"/exercises/{OTHER}/notebook"),
            *(f"/submissions/{attempt}", f"/submissions/{attempt}/file"),
            *("/api/me", "/api/submissions", f"/api/submissions/{attempt}"),
        ):
            yield timed(learner, "GET", path)
        yield timed(learner, "POST", "/api/submissions", content=work)
        upload = {"file": ("work.ipynb", work)}
        yield timed(learner, "POST", "/submissions", data=form(learner), files=upload)
        while book.submissions(student_id=student.id, status="pending"):
            time.sleep(0.1)
        for path in (
            *("/class", "/class?find=s00020", "/class/exercises", f"/class/exercises/{OTHER}"),
            *(f"/class/learners/{other.id}", mark, f"/class/submissions/{attempt}"),
            *("/class/report", "/class/report.html", "/class/exports"),
            *(f"/class/export?format={name}&anyway=yes" for name in ("csv", "canvas")),
        ):
            yield timed(staff, "GET", path)
        for path, fields in {
            f"{mark}/override": {"score": 5, "comment": "Agreed."},
            f"{mark}/extension": {"until": "2031-01-01"},
            f"{mark}/attempts": {"extra": 1},
            f"/class/learners/{other.id}/link": {},
            f"/class/learners/{other.id}/revoke": {},
            f"/class/exercises/{OTHER}": {"due": "2030-02-01"},
            "/class/regrade": {},
            f"/class/learners/{other.id}/{DOWNLOADED}/regrade": {},
            f"/class/exercises/{DOWNLOADED}/regrade": {},
        }.items():
            yield timed(staff, "POST", path, data=form(staff, **fields))
        status = Path(f"/proc/{server.pid}/status").read_text()
        yield "the site's peak memory", f"{int(status.split('VmHWM:')[1].split()[0]) >> 10} MB"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[300, 3000], help="learners")
    parser.add_argument("--keep", type=Path, help="make the classes here, and leave them")
    options = parser.parse_args()
    course, columns = load_course(bundled_root()), {}
    graded = samples(course)
    with tempfile.TemporaryDirectory() as scratch:
        for size in options.sizes:
            folder = Path(options.keep or scratch, str(size))
            write_inputs(folder, size, graded)
            with Gradebook.open(folder / "class", course.root, create=True) as book:
                fill(book, folder, graded)
                heading = f"{size:,} learners, {len(book.submissions()):,} attempts"
                columns[heading] = dict([*commands(book, folder), *routes(book, graded[0][0])])
    print("Commands: processor time and peak memory, start-up included.")
    print(f"Routes: the median of up to {REPEATS} requests, and in brackets the one before them.\n")
    print(f"| | {' | '.join(columns)} |\n|{' --- |' * (1 + len(columns))}")
    for name in columns[heading]:
        print(f"| {name} | {' | '.join(column[name] for column in columns.values())} |")


if __name__ == "__main__":
    main()
