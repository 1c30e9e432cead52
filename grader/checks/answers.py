"""The form that an answer must have, and how a check says that it is wrong."""

from typing import Any

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from grader.checks.show import kind_of

TOLERANCE = 1e-6


class Wrong(Exception):
    """Raised by a check. The message tells the learner why the answer is wrong.

    `mistake` names a known mistake, for a check that can tell which one it is looking at.
    """

    def __init__(self, reason: str, *, mistake: str | None = None) -> None:
        super().__init__(reason)
        self.reason, self.mistake = reason, mistake


class Numbers(Struct, frozen=True):
    """Finite numbers of exactly this shape, in any container. The shape () is one number."""

    shape: tuple[int, ...] = ()

    def read(self, value: Any) -> Any:
        wanted = f"an array of shape {self.shape}" if self.shape else "one number, shape ()"
        try:
            numbers = np.asarray(value)
        except ValueError:
            raise Wrong(f"Returned a ragged list; expected {wanted}.") from None
        if numbers.dtype.kind not in "biuf":
            inside = f" holding {kind_of(_first_odd(numbers))}" if numbers.ndim else ""
            raise Wrong(f"Returned {kind_of(value)}{inside}; expected {wanted}.")
        if numbers.shape != self.shape:
            got = f"shape {numbers.shape}" if numbers.ndim else f"one number, {numbers}, shape ()"
            raise Wrong(f"Returned {got}; expected {wanted}.")
        numbers = numbers.astype(float)
        if not (finite := np.isfinite(numbers)).all():
            odd = "NaN" if np.isnan(numbers[~finite][0]) else "infinity"
            raise Wrong(f"Returned {odd}{_first_place(~finite)}; expected a finite number.")
        return numbers if self.shape else float(numbers)


class Labels(Struct, frozen=True):
    """Whole numbers of exactly this shape; with `below`, each from 0 up to but not including it."""

    shape: tuple[int, ...] = ()
    below: int | None = None

    def read(self, value: Any) -> Any:
        numbers = np.asarray(Numbers(self.shape).read(value))
        bad = (numbers != np.rint(numbers)) | (np.abs(numbers) > 2**53)
        wanted = "a whole number"
        if self.below is not None:
            bad |= (numbers < 0) | (numbers >= self.below)
            wanted += f" from 0 to {self.below - 1}"
        if bad.any():
            raise Wrong(f"Returned {numbers[bad][0]:g}{_first_place(bad)}; expected {wanted}.")
        return numbers.astype(np.int64) if self.shape else int(numbers)


class Typed(Struct, frozen=True):
    """Plain data of a type such as `list[list[str]]`. An array or a tuple will do for a list."""

    annotation: Any

    def read(self, value: Any) -> Any:
        try:
            return msgspec.convert(_without_arrays(value), self.annotation)
        except (msgspec.ValidationError, RecursionError) as error:
            wanted = (
                getattr(self.annotation, "__name__", "") if type(self.annotation) is type else ""
            )
            where = str(error).partition(" - at `$")[2].rstrip("`")
            raise Wrong(
                f"Returned {kind_of(value)}{f', which does not fit at {where}' if where else ''}; "
                f"expected {wanted or self.annotation}."
            ) from None


def _without_arrays(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_arrays(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_without_arrays, value))
    return value.tolist() if isinstance(value, np.ndarray) else value


Form = Numbers | Labels | Typed | tuple[Numbers | Labels, ...] | None


def read_answer(value: Any, form: Form) -> Any:
    """The answer as arrays and numbers. Without a form it stays plain data."""
    if form is None:
        return value
    if not isinstance(form, tuple):
        return form.read(value)
    if not isinstance(value, (list, tuple)) or len(value) != len(form):
        raise Wrong(f"Returned {kind_of(value)}; expected a tuple of {len(form)} values.")
    parts = []
    for position, (part, part_form) in enumerate(zip(value, form), 1):
        try:
            parts.append(part_form.read(part))
        except Wrong as wrong:
            raise Wrong(f"Value {position} of the {len(form)}: {wrong.reason}") from None
    return tuple(parts)


def expect_close(answer: Any, expected: Any, *, scale: float | None = None) -> None:
    """Raise `Wrong` unless the two agree: whole numbers exactly, others to 1e-6 of `scale`.

    The scale defaults to the largest expected value.
    """
    if isinstance(expected, (np.ndarray, float)):
        _expect_numbers(answer, np.asarray(expected), scale)
    elif isinstance(expected, (list, tuple)):
        is_sequence = isinstance(answer, (list, tuple)) or getattr(answer, "ndim", 0) > 0
        if not is_sequence or len(answer) != len(expected):
            raise Wrong(f"Returned {kind_of(answer)}; expected {kind_of(expected)}.")
        for index, (part, expected_part) in enumerate(zip(answer, expected)):
            try:
                expect_close(part, expected_part, scale=scale)
            except Wrong as wrong:
                raise Wrong(f"In item {index}: {wrong.reason}") from None
    elif isinstance(answer, np.ndarray) or answer != expected:
        raise Wrong(f"Returned {kind_of(answer)}; expected {kind_of(expected)}.")


def alike(a: Any, b: Any) -> bool:
    """Whether two values are the same but for rounding, entry by entry."""
    try:
        left, right = np.asarray(a, dtype=float), np.asarray(b, dtype=float)
    except (TypeError, ValueError, OverflowError):
        if isinstance(a, (list, tuple)) and isinstance(b, (list, tuple)):
            return len(a) == len(b) and all(map(alike, a, b))
        return type(a) is type(b) and repr(a) == repr(b)
    if left.shape != right.shape or (a is None) != (b is None):
        return False
    if left.tobytes() == right.tobytes():
        return True
    with np.errstate(all="ignore"):
        close = (np.abs(left - right) <= TOLERANCE * np.abs(right)) | (left == right)
    return bool((close | (np.isnan(left) & np.isnan(right))).all())


def _expect_numbers(answer: Any, expected: NDArray[Any], scale: float | None) -> None:
    numbers = np.asarray(Numbers(expected.shape).read(answer))
    if scale is None:
        scale = float(np.abs(expected).max(initial=0)) if expected.dtype.kind == "f" else 0.0
    off = ~(np.abs(numbers - expected) <= TOLERANCE * scale)
    if off.any():
        got, wanted = numbers[off][0], expected[off][0]
        raise Wrong(f"Returned {got:.8g}{_first_place(off)}; expected {wanted:.8g}.")


def _first_place(where: Any) -> str:
    return f" at {np.argwhere(where)[0].tolist()}" if np.ndim(where) else ""


def _first_odd(items: NDArray[Any]) -> Any:
    odd = (item for item in items.flat if not isinstance(item, (int, float)))
    item = next(odd, None)
    return item.item() if isinstance(item, np.generic) else item
