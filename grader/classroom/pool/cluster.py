"""A pool on a Dask cluster. Its workers need the grader installed, and share no folder."""

import asyncio
import io
import math
import pickle
import threading
import time
import uuid
import zipfile
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any

from grader.classroom.gradebook.versions import grader_fingerprint
from grader.classroom.pool import remote
from grader.classroom.pool.base import Job, Pool, settle
from grader.core.course import Course, source_files
from grader.core.errors import UserError
from grader.core.result import Result

_CONNECT_SECONDS = 10


class ClusterPool(Pool):
    def __init__(self, course: Course, address: str, unconfined: bool) -> None:
        try:
            import dask.config
            import distributed
        except ImportError:
            raise UserError("--cluster needs Dask: install notebook-grader[cluster].") from None
        if address.startswith("tls:") and not dask.config.get("distributed.comm.tls.ca-file"):
            raise UserError(
                "A tls:// address needs `distributed.comm.tls` in Dask's configuration."
            )
        connect: Any = distributed.Client
        try:
            asyncio.run(_knock(address))
            self._client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise UserError(f"Cannot use the Dask scheduler at {address}: {error}") from None
        self._run = uuid.uuid4().hex
        parcel = remote.Parcel(self._run, _zipped(course), grader_fingerprint(), unconfined)
        # The result of a task, unlike scattered data, is made again if its worker is lost.
        self._parcel = self._client.submit(bytes, pickle.dumps(parcel), key=self._key())
        self._lock = threading.Lock()
        # The job is kept without its bytes.
        self._tasks: dict[Future[Result], tuple[Job, Any]] = {}
        self._size, self._counted = 0, -math.inf
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def size(self) -> int:
        """Workers come and go, so the scheduler is asked again now and then."""
        if time.monotonic() > self._counted + 2 and self._client.status == "running":
            self._counted = time.monotonic()
            with suppress(Exception):
                self._size = sum(self._client.nthreads().values())
        return max(1, self._size)

    @property
    def is_lost(self) -> bool:
        """Dask cancels every task when it loses its scheduler, even if it then finds a new one."""
        return bool(self._parcel.cancelled() or self._client.status in ("closing", "closed"))

    def ready(self) -> None:
        """Waits for the first worker: a batch queue may take its time."""
        try:
            refusal = self._client.submit(remote.refusal, self._parcel, key=self._key()).result()
        except Exception as error:
            refusal = f"{type(error).__name__}: {error}. Is the grader installed there?"
        if refusal:
            raise UserError(f"A worker of the cluster cannot grade. {refusal}")

    def submit(self, data: bytes, filename: str, exercise: str | None = None) -> Future[Result]:
        future: Future[Result] = Future()
        job = Job(data, filename, exercise)
        try:
            # Packed, since Dask would look for tasks and keys among plain arguments.
            task = self._client.submit(
                remote.grade, self._parcel, pickle.dumps(job), key=self._key()
            )
        except Exception as error:
            settle(future, job.failed(f"The cluster cannot be reached: {type(error).__name__}."))
            return future
        with self._lock:
            self._tasks[future] = job._replace(data=b""), task
        if self.is_lost:
            self._finish(future, None)
        else:
            task.add_done_callback(partial(self._fetch, future))
        return future

    def close(self) -> None:
        with self._lock:
            unfinished, self._tasks = self._tasks, {}
        for future in unfinished:
            settle(future, None)
        # Workers that this does not reach clear up once they have been idle for a while.
        with suppress(Exception):
            if self._client.status == "running":
                self._client.cancel([task for _, task in unfinished.values()])
                self._client.run(remote.finish, self._run, on_error="ignore")
        self._client.close()

    def _fetch(self, future: Future[Result], task: Any) -> None:
        result = None
        # If its worker has just died, this waits for the task to run again.
        with suppress(Exception, asyncio.CancelledError):
            result = Result.from_json(task.result())
        self._finish(future, result)

    def _finish(self, future: Future[Result], result: Result | None) -> None:
        with self._lock:
            job, _ = self._tasks.pop(future, (None, None))
        if job:
            settle(future, result or job.failed("The cluster lost it, or its scheduler stopped."))

    def _watch(self) -> None:
        """Once the scheduler is gone, Dask may call no callback."""
        while not self.is_lost:
            time.sleep(0.2)
        for future in list(self._tasks):
            self._finish(future, None)

    def _key(self) -> str:
        return f"grade-{uuid.uuid4().hex}"


async def _knock(address: str) -> None:
    """A client that fails to connect leaves a thread behind, and a site may try for hours."""
    import distributed

    dask: Any = distributed
    keys = dask.Security().get_connection_args("client")
    await (await dask.comm.connect(address, timeout=_CONNECT_SECONDS, **keys)).close()


def _zipped(course: Course) -> bytes:
    folders = (course.root / "exercises", course.root / "reference")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in (course.root / "course.yaml", *(p for f in folders for p in source_files(f))):
            archive.writestr(path.relative_to(course.root).as_posix(), path.read_bytes())
    return packed.getvalue()
