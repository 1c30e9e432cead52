"""Stand-ins for Python's operations that do the same and charge a tally for it."""

import operator
from collections import deque
from collections.abc import Callable
from typing import Any

from numpy import float64, int64, ndarray

from grader.worker.counting.costs import product_size, shifted
from grader.worker.counting.sizes import SCALARS, SEQUENCES, SETS, fresh_size, is_table, size
from grader.worker.counting.tally import TABLE_NANOSECONDS, Tally

_NUMBERS = SCALARS | {float64, int64}

_INTEGERS = {int, int64}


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
                if type(result) is not ndarray and is_table(result):
                    tally.weight = TABLE_NANOSECONDS
            elif result is True and apply is operator.eq and type(left) in (list, set, dict):
                tally.charge(len(left))
        return result

    return probe


def passing(tally: Tally) -> Callable[[Any], Any]:
    """Charges for a value that is built or unpacked whole."""

    def probe(value: Any) -> Any:
        if type(value) not in _NUMBERS and (work := size(value)):
            tally.charge(work)
        return value

    return probe


def delegating(tally: Tally) -> Callable[[Any], Any]:
    """For `yield from`, whose consumer may stop early."""
    return lambda items: tally.one_by_one(items) if size(items) else items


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
        elif type(container) is type({}.values()):
            tally.charge(operator.indexOf(container, item) + 1 if found else len(container))
        return found

    return probe


def reading(tally: Tally) -> Callable[[Any, Any], Any]:
    def probe(container: Any, index: Any) -> Any:
        result = container[index]
        if type(index) not in _INTEGERS and type(result) not in _NUMBERS:
            if isinstance(container, ndarray):
                if container.dtype == object and not _selects(index):
                    return result
                if made := fresh_size(result, (container,)):
                    tally.charge(max(made, _mask_size(index)))
                elif mask := _mask_size(index):
                    tally.charge(mask)
            elif type(index) is slice and isinstance(container, SEQUENCES):
                tally.charge(len(result))
            elif not isinstance(container, (dict, list)) and _selects(index) and is_table(result):
                tally.weight = TABLE_NANOSECONDS
                tally.charge(size(result))
        return result

    return probe


def storing(tally: Tally, updating: bool = False) -> Callable[[Any, Any, Any], None]:
    def probe(value: Any, container: Any, index: Any) -> None:
        container[index] = value
        if isinstance(container, ndarray):
            written = container[index]
            if isinstance(written, ndarray) and (container.dtype != object or _selects(index)):
                tally.charge(max(written.size, _mask_size(index)))
        elif type(index) is slice or (updating and isinstance(value, ndarray)):
            tally.charge(size(value))

    return probe


def targeting(tally: Tally, updating: bool) -> Callable[[Any], Any]:
    """For any other subscript that is assigned to or deleted."""
    store = storing(tally, updating)

    class Target:
        __slots__ = ("container",)

        def __init__(self, container: Any) -> None:
            self.container = container

        def __getitem__(self, index: Any) -> Any:
            return self.container[index]

        def __setitem__(self, index: Any, value: Any) -> None:
            store(value, self.container, index)

        def __delitem__(self, index: Any) -> None:
            del self.container[index]
            start = (index.start or 0) if type(index) is slice else index
            tally.charge(shifted(self.container, operator.index(start)))

    return lambda container: (
        Target(container) if isinstance(container, (ndarray, list)) else container
    )


def _parts(index: Any) -> tuple[Any, ...]:
    return index if type(index) is tuple else (index,)


def _selects(index: Any) -> bool:
    """Whether the index picks items by a list or an array, which copies them."""
    return any(isinstance(part, list) or is_table(part) for part in _parts(index))


def _mask_size(index: Any) -> int:
    return sum(part.size for part in _parts(index) if type(part) is ndarray and part.dtype == bool)
