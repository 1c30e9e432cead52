"""How many items a value holds."""

from array import array
from collections import deque
from collections.abc import Iterable
from types import GeneratorType
from typing import Any

from numpy import generic, may_share_memory, ndarray

SEQUENCES = (list, tuple, deque, str, bytes, bytearray, array)
SETS: tuple[type[Any], ...] = (set, frozenset, type({}.keys()), type({}.items()))
CONTAINERS: tuple[type[Any], ...] = (*SEQUENCES, *SETS, dict, range, type({}.values()))
SCALARS = frozenset({int, float, bool, type(None), complex})


def is_table(value: Any) -> bool:
    """An array, or something array-like from a library, such as a data frame."""
    return isinstance(value, ndarray) or hasattr(type(value), "to_numpy")


def table_of(value: Any) -> Any:
    """The table itself, or the one behind a `.loc` or a grouping; else None."""
    if not is_table(value) and type(value).__module__.startswith("pandas"):
        value = getattr(value, "obj", None)
    return value if is_table(value) else None


def is_lazy(value: Any) -> bool:
    """An iterator that runs in C. A generator of the learner's counts its own turns."""
    return hasattr(value, "__next__") and type(value) is not GeneratorType


def size(value: Any) -> int:
    """The items that one pass over the value meets."""
    if type(value) is ndarray:
        return value.size
    if type(value) in SCALARS or isinstance(value, generic):
        return 0
    if isinstance(value, CONTAINERS):
        return len(value)
    return int(value.size) if is_table(value) else 0


def nested_size(value: Any, depth: int = 3) -> int:
    """Like `size`, but through nested containers, taking their first item as typical."""
    count = size(value)
    if count and depth and isinstance(value, (list, tuple, dict, deque)):
        first = next(iter(value.values() if isinstance(value, dict) else value))
        return count * max(1, nested_size(first, depth - 1))
    return count


def full_size(value: Any) -> int:
    """Every item that a deep copy makes, counted exactly."""
    total, seen, waiting = 0, set(), [value]
    while waiting:
        item = waiting.pop()
        if id(item) not in seen:
            seen.add(id(item))
            total += size(item)
            inner: Iterable[Any] = ()
            if isinstance(item, (list, tuple, deque, dict)):
                inner = item.values() if isinstance(item, dict) else item
            elif type(item).__module__ == "__main__":
                inner = getattr(item, "__dict__", {}).values()
            waiting.extend(part for part in inner if type(part) not in SCALARS)
    return total


def fresh_size(result: Any, operands: Iterable[Any]) -> int:
    """The size of an array that was newly made; 0 for a view of an operand."""
    if type(result) is tuple and len(result) <= 4:
        return sum(fresh_size(part, operands) for part in result)
    if not isinstance(result, ndarray):
        return 0
    owner = result.base.base if isinstance(result.base, ndarray) else result.base
    # It repeats a few items, or lies in a buffer that something else owns.
    if owner is not None or (result.base is not None and 0 in result.strides):
        return 0
    for operand in operands:
        if isinstance(operand, ndarray) and may_share_memory(result, operand):
            return 0
    return result.size
