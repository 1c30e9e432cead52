"""One grading process: a `Grader` kept warm behind a pipe. Both of the pipe's ends are here."""

import gc
import os
import queue
import subprocess
import threading
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any, NamedTuple

from grader.classroom.pool.base import Job
from grader.core.course import load_course
from grader.core.errors import GraderError, UserError
from grader.core.package import ONE_THREAD, python_command
from grader.core.result import Result

# Learners' code has its own limits. This is for a judge that hangs, as a course's check can.
_SILENT_SECONDS = 30 * 60


class Setup(NamedTuple):
    course_root: Path
    secrets: tuple[Path, ...]
    unconfined: bool
    warm: tuple[str, ...] = ()


class GradingProcess:
    """Started by exec, so that it is safe beside threads. It ends when its owner does."""

    def __init__(self, setup: Setup) -> None:
        self._pipe, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                python_command(__name__, f"serve({theirs.fileno()})"),
                env={**os.environ, **ONE_THREAD},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                # Ctrl-C is for the owner to handle.
                start_new_session=True,
            )
        self._pipe.send(setup)
        self._greeted = False
        self._refusal: str | None = None

    def ready(self) -> None:
        """Raises `UserError` if it refuses to grade, and `GraderError` if it has died."""
        if not self._greeted:
            self._refusal, self._greeted = self._ask(None), True
        if self._refusal:
            raise UserError(self._refusal)

    def grade(self, job: Job) -> Result:
        self.ready()
        return Result.from_json(self._ask(job))

    def kill(self) -> None:
        """Its warm parent notices, and ends any learner's code."""
        self._process.kill()
        self._process.wait()

    def _ask(self, job: Job | None) -> Any:
        with suppress(OSError, EOFError):
            if job:
                self._pipe.send(job)
            if self._pipe.poll(_SILENT_SECONDS):
                return self._pipe.recv()
        self.kill()
        raise GraderError(f"A grading process stopped (exit status {self._process.returncode}).")


def serve(descriptor: int) -> None:
    # Nearly all that start-up allocates stays, so collecting it would be wasted time.
    gc.set_threshold(50_000)
    pipe = Connection(descriptor)
    with suppress(OSError, EOFError):
        _serve(pipe, pipe.recv())
    os._exit(0)


def _serve(pipe: Connection, setup: Setup) -> None:
    from grader.grading.grader import Grader

    jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, jobs), daemon=True).start()
    try:
        course = load_course(setup.course_root)
        grader = Grader(course, secrets=setup.secrets, unconfined=setup.unconfined)
        # NumPy and Hypothesis load here while the warm parent starts.
        import_module("grader.grading.marking")
        grader.require_confinement()
    except (UserError, GraderError) as error:
        pipe.send(str(error))
        return
    pipe.send(None)
    cold = list(setup.warm)
    while True:
        if cold and jobs.empty():
            exercise = cold.pop(0)
            grader.grade_file(course.root / "reference" / exercise / "solution.py", exercise)
            continue
        job = jobs.get()
        try:
            result = grader.grade(*job)
        except UserError as error:
            result = job.failed(str(error))
        pipe.send(result.to_json())


def _listen(pipe: Connection, jobs: queue.SimpleQueue[Job]) -> None:
    """In a thread, so that the owner's death is noticed even in the middle of a submission."""
    try:
        while True:
            jobs.put(pipe.recv())
    finally:
        os._exit(0)
