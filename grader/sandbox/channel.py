"""Requests to one worker and its replies, under a time limit that a busy machine cannot eat."""

import pickle
import signal
import time
from typing import Literal

import msgspec

from grader.core import wire
from grader.core.errors import GraderError
from grader.sandbox.processes import Process

_TICK = 0.02
_START_SECONDS = 60.0
_STARVED_SECONDS = 300.0

Cause = Literal["time", "memory", "disk", "crash", "budget"]


class Stopped(Exception):
    """The worker is gone, through the learner's code."""

    def __init__(self, cause: Cause, seconds: float = 0.0) -> None:
        self.cause, self.seconds = cause, seconds


class Channel:
    def __init__(self, process: Process, may_kill_itself: bool) -> None:
        self._process = process
        self._may_kill_itself = may_kill_itself
        self._buffer = bytearray()
        self._next_disk_check = 0.0
        self._open = True
        self.spent = 0.0
        self._mark = self._process.cpu_seconds()
        try:
            self.receive(_START_SECONDS)
        except Stopped:
            raise GraderError("A worker could not be started.") from None
        self.spent = 0.0

    def send(self, request: wire.Request) -> None:
        body = pickle.dumps(request, protocol=5)
        header = wire.REQUEST_HEADER.pack(len(body))
        self._begin(_START_SECONDS / 10)
        try:
            # One write wakes the worker once; but a large body is not worth copying.
            for part in [header + body] if len(body) < 1 << 20 else [header, body]:
                unsent = memoryview(part)
                while unsent := unsent[(written := self._process.write(unsent, _TICK)) :]:
                    if not written:
                        self._watch()
        except ConnectionError:
            raise self._died() from None

    def receive(self, seconds: float) -> tuple[wire.Reply, bytes]:
        self._begin(seconds)
        message_size, array_size = wire.REPLY_HEADER.unpack(self._take(wire.REPLY_HEADER.size))
        if message_size > wire.MAX_MESSAGE_BYTES or array_size > wire.MAX_ARRAY_BYTES:
            raise self.stop("crash")
        message, arrays = self._take(message_size), self._take(array_size)
        self._account()
        try:
            return wire.decode_reply(message), arrays
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise self.stop("crash") from None

    def settled_cpu_seconds(self) -> float:
        """The kernel brings a process's clock up to date only when it stops running."""
        for _ in range(200):
            if self._process.is_blocked():
                break
            time.sleep(0.0001)
        return self._process.cpu_seconds()

    def stop(self, cause: Cause) -> Stopped:
        self.close()
        return Stopped(cause, self._limit)

    def close(self) -> None:
        if self._open:
            self._open = False
            self._process.end()

    def _begin(self, seconds: float) -> None:
        self._account()
        self._limit, self._spent_before = seconds, self.spent
        self._began = self._last_watch = time.monotonic()

    def _take(self, size: int) -> bytes:
        while len(self._buffer) < size:
            chunk = self._process.read(_TICK)
            if chunk == b"":
                raise self._died()
            self._buffer += chunk or b""
            if time.monotonic() - self._last_watch >= _TICK and len(self._buffer) < size:
                self._watch()
        taken = bytes(self._buffer[:size])
        del self._buffer[:size]
        return taken

    def _account(self) -> float:
        try:
            now = self._process.cpu_seconds()
        except OSError:
            raise GraderError("A worker has vanished.") from None
        used, self._mark = now - self._mark, now
        self.spent += used
        if time.monotonic() > self._next_disk_check:
            if self._next_disk_check and self._process.overfills_disk():
                raise self.stop("disk")
            self._next_disk_check = time.monotonic() + _TICK
        return used

    def _watch(self) -> None:
        """Charge processor time, and time spent asleep, but never time waiting for a processor."""
        now = time.monotonic()
        used = self._account()
        if self._process.is_blocked():
            self.spent += max(0.0, min(now - self._last_watch, 2 * _TICK) - used)
        self._last_watch = now
        if self.spent - self._spent_before > self._limit:
            raise self.stop("time")
        if now - self._began > _STARVED_SECONDS + self._limit:
            self.close()
            raise GraderError("The machine is too busy to run the submission.")

    def _died(self) -> Stopped:
        # A worker can hang up and live on, and then the kill that ends it is the judge's own.
        exited = self._process.has_exited()
        self._open = False
        code = self._process.end(ask_how=True)
        # A confined worker cannot send signals, so this one came from the machine.
        if exited and not self._may_kill_itself and code == -signal.SIGKILL:
            raise GraderError("The worker was killed from outside, perhaps for lack of memory.")
        return Stopped("crash")
