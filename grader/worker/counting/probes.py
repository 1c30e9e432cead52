"""Stand-ins for Python's operations that do the same and charge a tally for it."""

import operator
from collections import deque
from collections.abc import Callable
from typing import Any

from numpy import float64, int64, ndarray

from grader.core.wire import Place
from grader.worker.counting.costs import product_size, shifted
from grader.worker.counting.sizes import SCALARS, SEQUENCES, SETS, fresh_size, is_table, size

_NUMBERS = SCALARS | {float64, int64}


class Enough(BaseException):
    """The watched site has shown what it costs."""


class Tally:
    """The running cost of one loop or operation."""

    __slots__ = ("guess", "hits", "is_loop", "limit", "place", "samples", "text", "wanted", "work")

    def __init__(self, place: Place, text: str, is_loop: bool) -> None:
        self.place, self.text, self.is_loop = place, text, is_loop
        self.reset()

    def reset(self) -> None:
        self.hits = self.work = self.guess = self.wanted = 0
        self.limit = float("inf")
        self.samples: list[tuple[int, int]] = []

    def tick(self) -> bool:
        self.work += 1
        if self.work > self.limit:
            raise Enough
        return True

    def charge(self, work: int, guess: int = 0, nanoseconds: int = 0) -> None:
        self.hits += 1
        self.work += work
        self.guess += guess
        if guess and self.wanted:
            self.samples.append((guess, nanoseconds))
        if self.is_done:
            raise Enough

    @property
    def is_done(self) -> bool:
        return self.work > self.limit or 0 < self.wanted <= len(self.samples)


def binary(tally: Tally, apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def probe(left: Any, right: Any) -> Any:
        result = apply(left, right)
        if type(left) not in _NUMBERS or type(right) not in _NUMBERS:
            if apply is operator.matmul:
                tally.charge(product_size(left, right, result))
            elif isinstance(left, SETS) and apply is operator.sub:
                tally.charge(size(left))
            elif work := size(result):
                tally.charge(work)
            elif result is True and apply is operator.eq and type(left) in (list, set, dict):
                tally.charge(len(left))
        return result

    return probe


def passing(tally: Tally, measure: Callable[[Any], int] = size) -> Callable[[Any], Any]:
    """Charges for a value that is built or unpacked whole."""

    def probe(value: Any) -> Any:
        if type(value) not in _NUMBERS and (work := measure(value)):
            tally.charge(work)
        return value

    return probe


def in_place(tally: Tally, repeats: bool) -> Callable[[Any, Any], Any]:
    """For `target += value`: a list or set takes the value in; others are rewritten whole."""

    def probe(target: Any, value: Any) -> Any:
        if type(target) not in _NUMBERS:
            grows = isinstance(target, (list, set, dict, deque, str)) and not repeats
            tally.charge(size(value) if grows else max(size(target), size(value)))
        return value

    return probe


def membership(tally: Tally) -> Callable[[Any, Any], bool]:
    def probe(item: Any, container: Any) -> bool:
        found = item in container
        if isinstance(container, (list, tuple, deque)):
            tally.charge(container.index(item) + 1 if found else len(container))
        elif isinstance(container, ndarray):
            tally.charge(container.size)
        elif type(container) is type({}.values()) and not found:
            tally.charge(len(container))
        return found

    return probe


def reading(tally: Tally) -> Callable[[Any, Any], Any]:
    def probe(container: Any, index: Any) -> Any:
        result = container[index]
        if type(index) is not int and type(result) not in _NUMBERS:
            if isinstance(container, ndarray):
                if made := fresh_size(result, (container,)):
                    tally.charge(max(made, _mask_size(index)))
                elif mask := _mask_size(index):
                    tally.charge(mask)
            elif type(index) is slice and isinstance(container, SEQUENCES):
                tally.charge(len(result))
            elif not isinstance(container, (dict, list)) and _selects(index) and is_table(result):
                tally.charge(size(result))
        return result

    return probe


def writing(tally: Tally, may_be_bulk: bool) -> Callable[[Any], Any]:
    """For the target of an assignment or `del`. Plain stores into a list need no stand-in."""

    def probe(container: Any) -> Any:
        if isinstance(container, ndarray) or (may_be_bulk and type(container) is list):
            return _Target(container, tally)
        return container

    return probe


class _Target:
    __slots__ = ("container", "tally", "updating")

    def __init__(self, container: Any, tally: Tally) -> None:
        self.container, self.tally, self.updating = container, tally, False

    def __getitem__(self, index: Any) -> Any:
        self.updating = True
        return self.container[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        container = self.container
        container[index] = value
        if isinstance(container, ndarray):
            written = container[index]
            if isinstance(written, ndarray) and (container.dtype != object or _selects(index)):
                self.tally.charge(max(written.size, _mask_size(index)))
        elif type(index) is slice or (self.updating and isinstance(value, ndarray)):
            self.tally.charge(size(value))

    def __delitem__(self, index: Any) -> None:
        del self.container[index]
        start = (index.start or 0) if type(index) is slice else index
        self.tally.charge(shifted(self.container, operator.index(start)))


def _parts(index: Any) -> tuple[Any, ...]:
    return index if type(index) is tuple else (index,)


def _selects(index: Any) -> bool:
    """Whether the index picks items by a list or an array, which copies them."""
    return any(isinstance(part, list) or is_table(part) for part in _parts(index))


def _mask_size(index: Any) -> int:
    return sum(part.size for part in _parts(index) if type(part) is ndarray and part.dtype == bool)
