"""Stand-ins for Python's operations that do the same and charge a tally for it."""

import operator
from collections import deque
from collections.abc import Callable
from time import perf_counter_ns
from typing import Any

from numpy import float64, int64, ndarray

from grader.worker.counting.costs import product_size, shifted
from grader.worker.counting.sizes import (
    SCALARS,
    SEQUENCES,
    SETS,
    fresh_size,
    is_lazy,
    is_table,
    nested_size,
    size,
    table_of,
)
from grader.worker.counting.tally import FORMAT_NANOSECONDS, TABLE_NANOSECONDS, Tally

_NUMBERS = SCALARS | {float64, int64}

_INTEGERS = {int, int64}
_DICT_VALUES: type[Any] = type({}.values())
_SHORT_KEY = 4


def binary(tally: Tally, apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def probe(left: Any, right: Any) -> Any:
        result = apply(left, right)
        if type(left) not in _NUMBERS or type(right) not in _NUMBERS:
            if apply is operator.matmul:
                tally.charge(product_size(left, right, result))
            elif isinstance(left, SETS) and apply is operator.sub:
                tally.charge(size(left))
            elif type(result) is not str and (work := size(result)):
                tally.charge(work)
                if type(result) is not ndarray and is_table(result):
                    tally.weight = TABLE_NANOSECONDS
            elif result is (apply is operator.eq) and apply in (operator.eq, operator.ne):
                # Only equal containers are surely compared to the end.
                tally.charge(len(left) if type(left) in (list, tuple, set, dict) else 0)
        return result

    return probe


def passing(tally: Tally) -> Callable[[Any], Any]:
    """Charges for a value that is built or unpacked whole."""

    def probe(value: Any) -> Any:
        if type(value) not in _NUMBERS and (work := size(value)):
            tally.charge(work)
        return value

    return probe


def formatting(tally: Tally) -> Callable[[Any], Any]:
    """For a value in an f-string. A large array is abridged, but a plain container is not."""
    tally.item_weight = FORMAT_NANOSECONDS

    def probe(value: Any) -> Any:
        if type(value) in (list, tuple, set, dict, deque):
            tally.charge(nested_size(value))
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
        if type(container) in (set, dict):
            if type(item) is tuple:
                _charge_hash(tally, item)
            return item in container
        if is_lazy(container):
            return item in tally.one_by_one(container)
        found = item in container
        if isinstance(container, (list, tuple, deque, _DICT_VALUES)):
            tally.charge(operator.indexOf(container, item) + 1 if found else len(container))
        elif isinstance(container, ndarray):
            tally.charge(container.size)
        return found

    return probe


def reading(tally: Tally) -> Callable[[Any, Any], Any]:
    def probe(container: Any, index: Any) -> Any:
        if type(index) in _INTEGERS:
            return container[index]
        started = perf_counter_ns() if tally.sampling else 0
        result = container[index]
        if type(index) is tuple and isinstance(container, dict):
            _charge_hash(tally, index)
        elif type(result) in _NUMBERS:
            pass
        elif isinstance(container, ndarray):
            # An array of objects hands out what it holds.
            copies = container.dtype != object or _selects(index)
            if work := max(copies * fresh_size(result, (container,)), _mask_size(index)):
                tally.charge(work)
        elif type(index) is slice and isinstance(container, SEQUENCES):
            tally.charge(len(result))
        elif not isinstance(container, (dict, list)) and is_table(result):
            # A table may or may not copy what it selects.
            tally.weight = TABLE_NANOSECONDS
            tally.charge(0, size(result), perf_counter_ns() - started if started else 0)
        return result

    return probe


def storing(tally: Tally, updating: bool = False) -> Callable[[Any, Any, Any], None]:
    def probe(value: Any, container: Any, index: Any) -> None:
        if isinstance(container, ndarray):
            container[index] = value
            written = container[index]
            if isinstance(written, ndarray) and (container.dtype != object or _selects(index)):
                tally.charge(max(written.size, _mask_size(index)))
        elif isinstance(container, (list, dict)):
            length = len(container)
            container[index] = value
            if type(index) is slice:
                moved = shifted(container, index.start or 0) if len(container) != length else 0
                tally.charge(max(size(value), moved))
            elif type(index) is tuple:
                _charge_hash(tally, index)
            if updating and isinstance(value, (ndarray, tuple)):
                tally.charge(size(value))
        else:
            # A table is copied when it grows.
            table = table_of(container)
            before = 0 if table is None else len(table)
            container[index] = value
            if before and len(table) > before:
                tally.weight = TABLE_NANOSECONDS
                tally.charge(before)

    return probe


def _charge_hash(tally: Tally, key: tuple[Any, ...]) -> None:
    """A tuple is hashed anew, item by item, each time that it is looked up."""
    items = len(key)
    for part in key:
        if type(part) is tuple:
            items += len(part)
    if items > _SHORT_KEY:
        tally.charge(items)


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
            if isinstance(self.container, list):
                tally.charge(shifted(self.container, start))

    return lambda container: (
        Target(container) if isinstance(container, (ndarray, list, dict)) else container
    )


def _parts(index: Any) -> tuple[Any, ...]:
    return index if type(index) is tuple else (index,)


def _selects(index: Any) -> bool:
    """Whether the index picks items by a list or an array, which copies them."""
    return any(isinstance(part, list) or is_table(part) for part in _parts(index))


def _mask_size(index: Any) -> int:
    return sum(part.size for part in _parts(index) if type(part) is ndarray and part.dtype == bool)
