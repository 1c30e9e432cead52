"""A learner's functions, as the judge calls them. A worker that dies is replaced unseen."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from grader.core import wire
from grader.core.course import Limits
from grader.sandbox.channel import Cause, Channel, Stopped
from grader.sandbox.launcher import Launcher

_MAX_STOPPED_STATEMENTS = 40
_DEFINITIONS_ONLY_AFTER = 6


class Answer(NamedTuple):
    reply: wire.Returned
    arrays: bytes


Outcome = Answer | wire.Raised | Stopped


class UsedReadyMade(Exception):
    def __init__(self, pattern: str) -> None:
        self.pattern = pattern


class Unloadable(Exception):
    """The cells cannot be got through, even with the worst statements left out."""


class Learner:
    def __init__(
        self, launcher: Launcher, program: wire.Program, preload: list[str], limits: Limits
    ) -> None:
        self.program = program
        # The statements left out, by (index of cell, line).
        self.stopped: dict[tuple[int, int], Stopped] = {}
        self._launcher, self._preload, self.limits = launcher, preload, limits
        self._channel: Channel | None = None
        self._loaded = wire.Loaded([], [])
        self._spent = 0.0
        self._stops: list[Cause] = []
        self._slowest = 0.0

    @property
    def seconds_spent(self) -> float:
        return self._spent + (self._channel.spent if self._channel else 0)

    def load(self) -> wire.Loaded:
        self._connect()
        return self._loaded

    def close(self) -> None:
        if self._channel:
            self._spent += self._channel.spent
            channel, self._channel = self._channel, None
            channel.close()

    def call(self, function: str, payloads: list[bytes]) -> list[Outcome]:
        """One outcome for each payload, up to and including the first that gives no answer."""
        outcomes: list[Outcome] = []
        try:
            with self._talking() as channel:
                channel.send(wire.Call(function, payloads))
                while len(outcomes) < len(payloads):
                    before = channel.spent
                    outcomes.append(self._outcome(channel, *channel.receive(self._call_seconds())))
                    if not isinstance(outcomes[-1], Answer):
                        break
                    self._slowest = max(self._slowest, channel.spent - before)
        except Stopped as stop:
            # Short of time, a function that eats memory is stopped before it runs out.
            if stop.cause == "time" and "memory" in self._stops and "time" not in self._stops:
                stop.cause = "memory"
            if stop.cause != "crash":
                self._stops.append(stop.cause)
            outcomes.append(stop)
        return outcomes

    def timed(self, function: str, payload: bytes, seconds: float) -> tuple[Outcome, float]:
        """Call the untouched function, and read its processor time from outside."""
        try:
            with self._talking() as channel:
                before = channel.settled_cpu_seconds()
                channel.send(wire.Call(function, [payload], observe=False))
                outcome = self._outcome(channel, *channel.receive(seconds))
                return outcome, channel.settled_cpu_seconds() - before
        except Stopped as stop:
            return stop, seconds

    def counted(
        self, request: wire.CountedCall, seconds: float
    ) -> tuple[Outcome | None, wire.Counts | None]:
        """Call with the instruments on. A call that was cut short has no outcome."""
        try:
            with self._talking() as channel:
                channel.send(request)
                counts, _ = channel.receive(seconds)
                if not isinstance(counts, wire.Counts):
                    raise channel.stop("crash")
                if counts.cut_short:
                    return None, counts
                return self._outcome(channel, *channel.receive(seconds)), counts
        except Stopped as stop:
            return stop, None

    def _call_seconds(self) -> float:
        """Once a call has hung, later ones get less rope, so that an endless loop costs little."""
        full = self.limits.call_seconds
        if not self._stops:
            return full
        return min(full, max(full / 40, full / 4 / len(self._stops), 20 * self._slowest))

    def _outcome(self, channel: Channel, reply: wire.Reply, arrays: bytes) -> Outcome:
        if isinstance(reply, wire.Returned):
            return Answer(reply, arrays)
        if isinstance(reply, wire.ReadyMade) and reply.rule < len(self.program.forbidden):
            raise UsedReadyMade(self.program.forbidden[reply.rule])
        if not isinstance(reply, wire.Raised):
            raise channel.stop("crash")
        if reply.failure.kind == "MemoryError":
            raise channel.stop("memory")
        return reply

    @contextmanager
    def _talking(self) -> Iterator[Channel]:
        try:
            self._check_budget()
            yield self._connect()
        except Stopped:
            self.close()
            raise

    def _check_budget(self) -> None:
        if self.seconds_spent > self.limits.total_seconds:
            raise Stopped("budget", self.limits.total_seconds)

    def _connect(self) -> Channel:
        while self._channel is None:
            if len(self.stopped) >= _MAX_STOPPED_STATEMENTS:
                raise Unloadable
            process = self._launcher.start(self._preload)
            self._channel = Channel(process, "seccomp" not in self._launcher.report.layers)
            self._run_cells(self._channel)
        return self._channel

    def _run_cells(self, channel: Channel) -> None:
        full = self.limits.cell_seconds
        hangs = sum(stop.cause == "time" for stop in self.stopped.values())
        hurried = len(self.stopped) >= _DEFINITIONS_ONLY_AFTER or self._spent > 5 * full
        running, seconds = (0, 0), full
        try:
            channel.send(wire.Load(self.program, frozenset(self.stopped), hurried))
            while channel.spent < 5 * full:
                reply, _ = channel.receive(seconds)
                if isinstance(reply, wire.Loaded):
                    self._loaded = reply
                    return
                if not isinstance(reply, wire.Running):
                    raise channel.stop("memory" if isinstance(reply, wire.Raised) else "crash")
                running = (reply.index, reply.line)
                # After one hang, others are likely. An import is slow for reasons of its own.
                seconds = 3 * full if reply.is_import else full / 6 if hangs else full
            raise channel.stop("time")
        except Stopped as stop:
            self.close()
            if running in self.stopped or running[0] >= max(1, len(self.program.cells)):
                raise Unloadable from None
            self.stopped[running] = stop
