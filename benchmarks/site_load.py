"""The submission site's speed, against a `grade serve` that this script starts on loopback.

python benchmarks/site_load.py [--rush 300] [--seconds 10] [--class-size 1000]
"""

import argparse
import asyncio
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from grader.authoring.notebooks import answered, to_bytes
from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.versions import Versions
from grader.core.course import bundled_root
from grader.core.result import Result
from grader.site import accounts

EXERCISE = "kmeans-assign"
WRONG = [
    "def assign_clusters(points, centroids):\n"
    "    return abs(points[:, None] - centroids).sum(axis=2).argmin(axis=1)\n",
    "def assign_clusters(points, centroids):\n    return points[len(points)]\n",
]
REPEATS = 10
PATIENCE_SECONDS = 300


@contextmanager
def serving(book):
    command = [sys.executable, "-m", "grader", "serve", book.folder, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline().decode())[0]
        finally:
            server.terminate()


def entrants(book, count):
    """(token, notebook, whether it is right). All differ; half are wrong or crash."""
    exercise = book.course.exercise(EXERCISE)
    right = (book.course.root / "reference" / EXERCISE / "solution.py").read_text()
    people = []
    for number in range(count):
        source = WRONG[number // 2 % 2] if number % 2 else right
        data = to_bytes(answered(book.course, exercise, f"{source}\nentrant = {number}\n"))
        token = accounts.issue(book, book.add_student(f"entrant-{number}"))
        people.append((token, data, source is right))
    return people


async def submit(client, entrant, delay=0.0):
    """When it was due to be sent, when it was acknowledged, and when its result came."""
    token, data, is_right = entrant
    headers = {"Authorization": f"Bearer {token}"}
    sent = time.perf_counter() + delay
    await asyncio.sleep(delay)
    response = await client.post("/api/submissions", content=data, headers=headers)
    acknowledged = time.perf_counter()
    address = response.raise_for_status().headers["Location"] + "?wait=30"
    while not (result := response.json()["result"]):
        response = (await client.get(address, headers=headers)).raise_for_status()
    if result["status"] != "graded" or (result["score"] == result["max_score"]) != is_right:
        raise SystemExit(f"A wrong result: {json.dumps(result)[:500]}")
    return sent, acknowledged, time.perf_counter()


async def idle_and_rush(url, people, seconds):
    # Each learner has a connection of their own, as in a class.
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    async with (
        asyncio.timeout(PATIENCE_SECONDS),
        httpx.AsyncClient(base_url=url, limits=limits, timeout=None, trust_env=False) as client,
    ):
        await asyncio.sleep(5)  # The site prepares its checks after it starts.
        idle = []
        for entrant in people[:REPEATS]:
            sent, _, graded = await submit(client, entrant)
            idle.append(graded - sent)
            await asyncio.sleep(0.3)
        crowd = people[REPEATS:]
        rush = [submit(client, each, seconds * i / len(crowd)) for i, each in enumerate(crowd)]
        return idle, await asyncio.gather(*rush)


def fill(book, size):
    """Stored results, not real grading: the table reads only their scores."""
    versions = Versions(book.course)
    with book.write():
        for number in range(size):
            student = book.add_student(f"learner-{number:04}", f"Learner {number}", on_roster=True)
            for at, exercise in enumerate(book.course.exercises):
                score = exercise.points * ((number + at) % 5) / 4
                result = Result(
                    exercise=exercise.id, status="graded", score=score, max_score=exercise.points
                )
                stored = book.add_submission(student.id, "answer.ipynb", b"{}", exercise.id)
                book.record(stored, result, versions)


def table_times(url, token, size):
    """Seconds for the page to arrive, and for Chromium to have drawn it."""
    from playwright.sync_api import sync_playwright

    fetched, drawn = [], []
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        client.post("/sign-in", data={"token": token})
        for _ in range(REPEATS):
            start = time.perf_counter()
            page = client.get("/class").raise_for_status()
            fetched.append(time.perf_counter() - start)
        if page.text.count('<th scope="row">') != size:
            raise SystemExit("The table lacks rows.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page()
        tab.goto(f"{url}/sign-in#{token}")
        tab.wait_for_url("**/class")
        for _ in range(REPEATS):
            tab.goto(f"{url}/class/exports")
            tab.goto(f"{url}/class")
            frame = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
            drawn.append(tab.evaluate(f"{frame}.then(() => performance.now())") / 1000)
    return fetched, drawn


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rush", type=int, default=300, help="learners in the rush")
    parser.add_argument("--seconds", type=float, default=10, help="how long the rush lasts")
    parser.add_argument("--class-size", type=int, default=1000, help="rows of the table")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        with Gradebook.open(Path(scratch, "rush"), bundled_root(), create=True) as book:
            people = entrants(book, REPEATS + options.rush)
            with serving(book) as url:
                idle, rush = asyncio.run(idle_and_rush(url, people, options.seconds))
            lost = len(people) - len(book.submissions(status="graded"))
        with Gradebook.open(Path(scratch, "table"), bundled_root(), create=True) as book:
            fill(book, options.class_size)
            with serving(book) as url:
                time.sleep(5)
                fetched, drawn = table_times(url, accounts.issue(book, "Staff"), options.class_size)
    acknowledged = statistics.quantiles([ack - sent for sent, ack, _ in rush], n=20)[-1]
    all_graded = max(end for _, _, end in rush) - rush[0][0]
    table = f"Table of {options.class_size:,} by {len(book.course.exercises)}"
    rows = [
        (f"Idle site: upload to result, median of {REPEATS}", statistics.median(idle), 0.3),
        (f"Idle site: upload to result, slowest of {REPEATS}", max(idle), 0.3),
        (f"Rush of {options.rush} in {options.seconds:g} s: receipt, p95", acknowledged, 0.5),
        ("Rush: first upload to last result", all_graded, 30),
        (f"{table}: page received, first time", fetched[0], 0.5),
        (f"{table}: page received, median", statistics.median(fetched), 0.5),
        (f"{table}: drawn in Chromium, median", statistics.median(drawn), 0.5),
    ]
    print("| measure | result | target | met |\n| --- | --- | --- | --- |")
    for name, seconds, target in rows:
        print(
            f"| {name} | {seconds:.3f} s | {target:g} s | {'yes' if seconds < target else 'no'} |"
        )
    print(f"| Rush: submissions lost | {lost} | 0 | {'no' if lost else 'yes'} |")


if __name__ == "__main__":
    main()
