"""A real `grade serve` on a loopback port, and people who use it."""

import json
import re
import shutil
import ssl
import subprocess
import sys
import time
import uuid

import httpx
import yaml
from support import ROOT, answered, solution

from grader.classroom.gradebook.book import Gradebook
from grader.site import accounts

# Plain HTTP needs no certificates, and loading them for each client is slow.
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
EXERCISE = "kmeans-assign"
RIGHT = solution(EXERCISE)
WRONG = "def assign_clusters(points, centroids):\n    return [0] * len(points)\n"


def notebook(source=WRONG):
    return json.dumps(answered(EXERCISE, source)).encode()


def small_course(folder):
    """A copy of the course with two of its exercises, which a test may edit."""
    root = folder / "course"
    settings = yaml.safe_load((ROOT / "course.yaml").read_bytes())
    dropped = [e["id"] for e in settings["exercises"] if e["id"] not in (EXERCISE, "ward-update")]
    settings["exercises"] = [e for e in settings["exercises"] if e["id"] not in dropped]
    for part in ("exercises", "reference"):
        shutil.copytree(ROOT / part, root / part, ignore=shutil.ignore_patterns(*dropped))
    (root / "course.yaml").write_text(yaml.safe_dump(settings), encoding="utf-8")
    return root


def until(condition):
    """Waits for something to become true. The deadline only keeps a failure from hanging."""
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


class Site:
    def __init__(self, folder, course, *options):
        self.folder, self.course, self._options = folder / "class", course, options
        self.log = folder / "serve.log"
        self.book = Gradebook.open(self.folder, course, create=True)
        self.port = 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait(60)
        self.book.close()

    def start(self):
        options = ["--port", self.port, "--jobs", 2, *self._options]
        command = [sys.executable, "-m", "grader", "serve", self.folder, *options]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                list(map(str, command)), stdout=subprocess.PIPE, stderr=log, text=True
            )
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self.log.read_text()
        self.url, self.port = found[0], int(found[1])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def learner(self, name=""):
        student = self.book.add_student(f"learner-{uuid.uuid4().hex[:8]}", name, on_roster=True)
        return Person(self, accounts.issue(self.book, student), student)

    def instructor(self):
        return Person(self, accounts.issue(self.book, f"staff-{uuid.uuid4().hex[:8]}"))

    def client(self, **options):
        return httpx.Client(base_url=self.url, timeout=120, trust_env=False, verify=_TLS, **options)


class Person:
    """`api` sends their token, and `web` is signed in as a browser would be."""

    def __init__(self, site, token, student=None):
        self.token, self.student = token, student
        self.link = f"{site.url}/sign-in#{token}"
        self.api = site.client(headers={"Authorization": f"Bearer {token}"})
        self.web = site.client(follow_redirects=True)
        self.web.post("/sign-in", data={"token": token}, follow_redirects=False)
        self.key = re.search(r'name="key" value="(\w+)"', self.web.get("/kit").text)[1]

    def post(self, address, files=None, **fields):
        return self.web.post(address, data={"key": self.key, **fields}, files=files)

    def send(self, source=WRONG, **query):
        return self.api.post("/api/submissions", content=notebook(source), params=query)

    def submit(self, source=WRONG, **query):
        """The receipt's number."""
        response = self.send(source, **query)
        assert response.status_code == 202, response.text
        return response.json()["receipt"]["id"]

    def attempt(self, number, wait=0):
        return self.api.get(f"/api/submissions/{number}", params={"wait": wait}).json()

    def result(self, number):
        return until(lambda: self.attempt(number, wait=10)["result"])

    def progress(self):
        return self.api.get("/api/me").json()["exercises"][0]
