"""A learner's functions, as the judge calls them. A worker that dies is replaced unseen."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from grader.core import wire
from grader.core.course import Limits
from grader.sandbox.channel import Cause, Channel, Stopped
from grader.sandbox.launcher import Launcher
from grader.sandbox.loading import Loader


class Answer(NamedTuple):
    reply: wire.Returned
    arrays: bytes


Outcome = Answer | wire.Raised | Stopped


class UsedReadyMade(Exception):
    def __init__(self, pattern: str) -> None:
        self.pattern = pattern


class Learner:
    def __init__(
        self, launcher: Launcher, program: wire.Program, preload: list[str], limits: Limits
    ) -> None:
        self.program = program
        self.loader = Loader(program, limits.cell_seconds)
        # Each has a budget of its own, so that measuring cannot cost marks for answers.
        self.seconds_spent = {"answering": 0.0, "measuring": 0.0}
        self._launcher, self._preload, self.limits = launcher, preload, limits
        self._channel: Channel | None = None
        self._loaded = wire.Loaded([], [], [])
        self._seed: int | None = None
        self._stops: list[Cause] = []
        self._slowest = 0.0
        self._has_answered = False

    def load(self) -> wire.Loaded:
        self._connect()
        return self._loaded

    def close(self) -> None:
        if self._channel:
            channel, self._channel = self._channel, None
            channel.close()

    def reseed(self, seed: int) -> None:
        """Make what the next calls draw at random independent of all earlier calls."""
        self._seed = seed

    def call(self, function: str, payloads: list[bytes]) -> list[Outcome]:
        """One outcome for each payload, up to and including the first that gives no answer."""
        outcomes: list[Outcome] = []
        try:
            with self._talking("answering") as channel:
                seed, self._seed = self._seed, None
                channel.send(wire.Call(function, payloads, seed=seed))
                while len(outcomes) < len(payloads):
                    before = channel.spent
                    outcomes.append(self._outcome(channel, *channel.receive(self._call_seconds())))
                    if not isinstance(outcomes[-1], Answer):
                        break
                    self._has_answered = True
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
            with self._talking("measuring") as channel:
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
            with self._talking("measuring") as channel:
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
        if len(self._stops) > 10 and not self._has_answered:
            return full / 200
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
    def _talking(self, purpose: str) -> Iterator[Channel]:
        if self.seconds_spent[purpose] > self.limits.total_seconds:
            raise Stopped("budget", self.limits.total_seconds)
        channel = self._connect()
        before = channel.spent
        try:
            yield channel
        except Stopped:
            self.close()
            raise
        finally:
            self.seconds_spent[purpose] += channel.spent - before

    def _connect(self) -> Channel:
        while self._channel is None:
            process = self._launcher.start(self._preload)
            self._channel = Channel(process, "seccomp" not in self._launcher.report.layers)
            if loaded := self.loader.load(self._channel):
                self._loaded = loaded
            else:
                self.close()
        return self._channel
