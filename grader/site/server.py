"""Running the site: one process that owns the port, the gradebook's queue and the pool."""

import asyncio
import fcntl
import gc
import resource
import signal
import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import uvicorn

from grader.classroom.gradebook.book import Gradebook
from grader.core.errors import UserError
from grader.site.app import build_app
from grader.site.middleware import Guard
from grader.site.state import Site

_WARM_EXERCISES = 3
_SHUTDOWN_SECONDS = 10
_THREADS = 32


@contextmanager
def sole_server(book: Gradebook) -> Iterator[None]:
    """Two servers would each grade every submission. The lock ends with its process."""
    with open(book.folder / "site.lock", "wb") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(f"Another `grade serve` is already running on {book.folder}.") from None
        yield


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise UserError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port."
        ) from None
    # Connections inherit this. Without it, a small reply waits for the acknowledgement of its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def exercises_in_play(book: Gradebook) -> list[str]:
    """Those worth preparing ahead: the next to fall due, the last handed in, or the first."""
    dues = {exercise: rules.due or 0 for exercise, rules in book.rules().items()}
    coming = sorted((e for e in dues if dues[e] > time.time()), key=dues.__getitem__)
    recent = [submission.exercise for submission in book.latest(20)]
    known = [exercise.id for exercise in book.course.exercises]
    wanted = dict.fromkeys([*coming[:1], *recent, *coming] or known[:1])
    return [exercise for exercise in wanted if exercise in known][:_WARM_EXERCISES]


def run(site: Site, listener: socket.socket, on_start: Callable[[], None]) -> None:
    """Until Ctrl-C or SIGTERM. Whatever is then ungraded is graded at the next start."""

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            # The default has so few threads that uploads could keep a page waiting.
            asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
            await super().startup(sockets)
            self.grading = asyncio.create_task(site.dispatcher.run())
            # A site that no longer grades must not go on as if it did.
            self.grading.add_done_callback(lambda _: setattr(self, "should_exit", True))
            on_start()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            site.news.wake_all()
            await super().shutdown(sockets)
            if not self.grading.cancel():
                self.grading.result()

    config = uvicorn.Config(
        Guard(build_app(site), site.limits.upload_bytes),
        lifespan="off",
        ws="none",
        log_level="warning",
        # A request's line is the one place where a mistyped token could reach a log.
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    # The class table makes many small objects, and collecting among all the rest would slow it.
    gc.freeze()
    gc.set_threshold(50_000)
    # Each learner who waits for a result holds a connection, and 1,024 is the usual allowance.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    # Uvicorn raises the signal again once it has stopped, before the gradebook is closed.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: None)
    Server(config).run([listener])
