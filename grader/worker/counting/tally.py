"""The running cost of one loop or operation."""

from collections.abc import Iterable, Iterator
from typing import Any

from grader.core.wire import SAMPLES, Place, Site

# What things take with the instruments on. They only guide the choice of sizes.
ITEM_NANOSECONDS = 3
FORMAT_NANOSECONDS = 300
PROBE_NANOSECONDS = 350
HIT_NANOSECONDS = 4_000
LIBRARY_NANOSECONDS = 15_000
TABLE_NANOSECONDS = 200_000


class Enough(BaseException):
    """The watched sites have shown what they cost."""


class Tally:
    def __init__(self, place: Place, text: str, is_loop: bool) -> None:
        self.place, self.text, self.is_loop = place, text, is_loop
        self.weight, self.item_weight = HIT_NANOSECONDS, ITEM_NANOSECONDS
        self.reset()

    def reset(self) -> None:
        self.hits = self.work = self.guess = 0
        self.limit = float("inf")
        # While this one is being sampled: all the tallies that still lack samples.
        self.sampling: set[Tally] | None = None
        self.samples: list[tuple[int, int]] = []

    def as_site(self, site_id: int) -> Site:
        costs = self.hits, self.work, self.guess, self.weight, self.item_weight
        return Site(site_id, self.place, self.text, self.is_loop, *costs, self.samples)

    def tick(self) -> bool:
        self.work += 1
        if self.work > self.limit:
            raise Enough
        return True

    def one_by_one(self, items: Iterable[Any], weight: int = 1) -> Iterator[Any]:
        self.hits += 1
        for item in items:
            self.work += weight
            if self.work > self.limit:
                raise Enough
            yield item

    def charge(self, work: int, guess: int = 0, nanoseconds: int = 0) -> None:
        self.hits += 1
        self.work += work
        if self.work > self.limit:
            raise Enough
        if guess:
            self.guess += guess
            if self.sampling is not None:
                self._sample(guess, nanoseconds, self.sampling)

    def _sample(self, items: int, nanoseconds: int, unfinished: set["Tally"]) -> None:
        if len(self.samples) < SAMPLES:
            self.samples.append((items, nanoseconds))
        else:
            unfinished.discard(self)
        if not unfinished:
            raise Enough
