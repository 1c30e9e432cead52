"""Getting a worker through the cells, leaving out the statements that hang, crash or drag."""

from grader.core import wire
from grader.sandbox.channel import Channel, Stopped

_MAX_STOPPED = 40
_DEFINITIONS_ONLY_AFTER = 6
# Once loading has cost this many cell limits in all, slow statements are not run again.
_PATIENCE = 4
_SLOW_SECONDS = 0.1

# (index of cell, line); line 0 is the parsing of the cell.
Statement = tuple[int, int]


class Unloadable(Exception):
    """The cells cannot be got through, even with the worst statements left out."""


class Loader:
    def __init__(self, program: wire.Program, cell_seconds: float) -> None:
        self.stopped: dict[Statement, Stopped] = {}
        self._program, self._limit = program, cell_seconds
        self._slow: set[Statement] = set()
        self._spent = 0.0

    def load(self, channel: Channel) -> wire.Loaded | None:
        """None if this worker was lost; the next one will get further."""
        hurried = self._spent > _PATIENCE * self._limit
        skip = frozenset(self.stopped) | (self._slow if hurried else frozenset())
        # After one hang, others are likely.
        has_hung = any(stop.cause == "time" for stop in self.stopped.values())
        limit = self._limit / 6 if has_hung or hurried else self._limit
        running = wire.Running(0, 0)
        try:
            channel.send(
                wire.Load(self._program, skip, len(self.stopped) >= _DEFINITIONS_ONLY_AFTER)
            )
            while channel.spent < 3 * _PATIENCE * self._limit:
                before = channel.spent
                # An import is slow for reasons that are not the learner's.
                reply, _ = channel.receive(3 * self._limit if running.is_import else limit)
                if (
                    channel.spent - before > _SLOW_SECONDS
                    and running.line
                    and not running.is_import
                ):
                    self._slow.add((running.index, running.line))
                if isinstance(reply, wire.Loaded):
                    return reply
                if not isinstance(reply, wire.Running):
                    raise channel.stop("memory" if isinstance(reply, wire.Raised) else "crash")
                running = reply
            channel.close()
            if hurried:
                raise Unloadable
        except Stopped as stop:
            statement = (running.index, running.line)
            exists = running.index < max(1, len(self._program.cells))
            if statement in self.stopped or not exists or len(self.stopped) >= _MAX_STOPPED:
                raise Unloadable from None
            self.stopped[statement] = stop
        finally:
            self._spent += channel.spent
        return None
