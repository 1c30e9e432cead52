"""What runs on a Dask worker: the course is unpacked in private, and graded by a local pool."""

import atexit
import io
import pickle
import tempfile
import threading
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from grader.classroom.gradebook.versions import grader_fingerprint
from grader.classroom.pool.local import LocalPool
from grader.classroom.pool.process import Setup
from grader.core.errors import GraderError, UserError

IDLE_SECONDS = 600


class Parcel(NamedTuple):
    run: str
    course_zip: bytes
    grader: str
    unconfined: bool


class _Station:
    """One run's copy of the course and its grading processes, on this worker."""

    def __init__(self, parcel: Parcel) -> None:
        import distributed

        worker: Any = distributed.get_worker()
        # If this worker is killed, the next one on its machine clears its directory away.
        self._folder = tempfile.TemporaryDirectory(prefix="course-", dir=worker.local_directory)
        root = Path(self._folder.name)
        zipfile.ZipFile(io.BytesIO(parcel.course_zip)).extractall(root)
        keys = [worker.security.tls_worker_key, worker.security.tls_worker_cert]
        key_files = [Path(key) for key in keys if key and "\n" not in key]
        setup = Setup(root, (root, *key_files), parcel.unconfined)
        self.pool = LocalPool(setup, worker.state.nthreads)
        self.users, self.used_at = 0, time.monotonic()

    def close(self) -> None:
        self.pool.close()
        self._folder.cleanup()


_stations: dict[str, _Station] = {}
_lock = threading.RLock()


def refusal(parcel: bytes) -> str | None:
    try:
        with _pool(parcel) as pool:
            pool.ready()
    except (UserError, GraderError) as error:
        return str(error)
    return None


def grade(parcel: bytes, packed_job: bytes) -> bytes:
    job = pickle.loads(packed_job)
    try:
        with _pool(parcel) as pool:
            return pool.submit(*job).result().to_json()
    except UserError as error:
        return bytes(job.failed(str(error)).to_json())


def finish(run: str) -> None:
    with _lock:
        if station := _stations.pop(run, None):
            station.close()


@contextmanager
def _pool(packed: bytes) -> Iterator[LocalPool]:
    parcel: Parcel = pickle.loads(packed)
    if parcel.grader != grader_fingerprint():
        raise UserError("The worker has another release of the grader. Install the same one there.")
    with _lock:
        if parcel.run not in _stations:
            _stations[parcel.run] = _Station(parcel)
            atexit.register(finish, parcel.run)
            threading.Thread(target=_finish_when_idle, args=(parcel.run,), daemon=True).start()
        station = _stations[parcel.run]
        station.users += 1
    try:
        yield station.pool
    finally:
        with _lock:
            station.users, station.used_at = station.users - 1, time.monotonic()


def _finish_when_idle(run: str) -> None:
    """A run that was killed never says that it has ended."""
    while station := _stations.get(run):
        with _lock:
            if not station.users and time.monotonic() > station.used_at + IDLE_SECONDS:
                finish(run)
        time.sleep(5)
