"""Waking the requests that wait for something to change."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

# How long a live page waits, and so how soon it shows what another process has written.
LIVE_SECONDS = 20


class News:
    """For the event loop's thread only."""

    def __init__(self) -> None:
        self.version = 1
        self._watched: WeakValueDictionary[int | None, asyncio.Event] = WeakValueDictionary()

    def watch(self, submission_id: int | None = None) -> asyncio.Event:
        """Set at the next news of this submission, or of any. Take it before reading the state."""
        return self._watched.setdefault(submission_id, asyncio.Event())

    async def version_after(self, seen: str) -> int:
        """The current version, after a wait for a newer one if the caller has seen it."""
        if seen == str(self.version):
            await wait_for(self.watch(), LIVE_SECONDS)
        return self.version

    def tell(self, submission_id: int) -> None:
        self.version += 1
        for key in (submission_id, None):
            if event := self._watched.pop(key, None):
                event.set()

    def wake_all(self) -> None:
        for event in list(self._watched.values()):
            event.set()


async def wait_for(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
