"""The public half of the authoring API: what a function must do, as a learner may know it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any, TypeVar

import numpy as np
from hypothesis.strategies import SearchStrategy
from msgspec import Struct

from grader.checks.answers import Form, Labels, Numbers, Typed
from grader.checks.case import supply
from grader.core.errors import CourseError
from grader.core.result import Panel

Accepts = Callable[..., None]
Family = Callable[[int, np.random.Generator], dict[str, Any]]
Function = TypeVar("Function", bound=Callable[..., Any])

# For each bound, the smallest and largest n at which growth is measured. They avoid powers of
# two, where processor caches misbehave.
_SIZES = {1: (60, 30720), 2: (15, 1920), 3: (9, 288)}


class Fixed(Struct):
    """One fixed input: a public example or a hidden case."""

    title: str
    values: dict[str, Any]
    hint: str = ""
    expect: Any = None
    accepts: Accepts | None = None
    is_large: bool = False


class Property(Struct):
    title: str
    inputs: SearchStrategy[dict[str, Any]]
    examples: int
    hint: str = ""
    accepts: Accepts | None = None


class Scaling(Struct):
    exponent: int
    families: Mapping[str, Family]
    smallest: int
    largest: int


@dataclass
class Task:
    """A graded function.

    `signature` is as in "f(a, b)". `returns` is the answer's type, or a function of any of the
    arguments that gives its form.
    `for_each` is one parameter with the values that each earn their share of every check.
    `canonical` maps equivalent answers to one. `draw` pictures an answer, given `answer`,
    `expected` (None in a learner's kit) and any arguments.
    """

    signature: str
    returns: Any = field(default=None, kw_only=True)
    for_each: Mapping[str, Sequence[Any]] = field(default_factory=dict, kw_only=True)
    canonical: Callable[[Any], Any] = field(default=lambda answer: answer, kw_only=True)
    draw: Callable[..., list[Panel]] | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        match = re.fullmatch(r"(\w+)\(([\w, ]*)\)", self.signature)
        if not match:
            raise CourseError(f'Task({self.signature!r}): expected a signature such as "f(a, b)".')
        self.function = match[1]
        self.parameters = tuple(match[2].replace(",", " ").split())
        if len(self.for_each) > 1 or not set(self.for_each) <= set(self.parameters):
            raise CourseError(f"{self.signature}: `for_each` takes one of the parameters.")
        self.examples: list[Fixed] = []
        self.invariants: list[Property] = []
        self.scaling: Scaling | None = None

    def form(self, values: dict[str, Any]) -> Form:
        if isinstance(self.returns, FunctionType):
            form: Form = supply(self.returns, values)
            return form
        if self.returns is None or isinstance(self.returns, (Numbers, Labels, tuple)):
            return self.returns
        return Typed(self.returns)

    def variants(self, values: Mapping[str, Any] | None = None) -> list[dict[str, Any]]:
        """Each setting of the `for_each` parameter, or only the one or the list in `values`."""
        for name, choices in self.for_each.items():
            chosen = (values or {}).get(name, list(choices))
            return [{name: choice} for choice in (chosen if isinstance(chosen, list) else [chosen])]
        return [{}]

    def example(self, title: str, /, *, expect: Any, hint: str = "", **arguments: Any) -> None:
        """An input with its one right answer; under `for_each`, a dict of answers by value."""
        self.examples.append(Fixed(title, arguments, hint, expect))

    def invariant(
        self,
        title: str,
        *,
        inputs: SearchStrategy[dict[str, Any]],
        examples: int = 30,
        hint: str = "",
    ) -> Callable[[Function], Function]:
        """Decorates a function of `answer` and any arguments that raises `Wrong` if it is."""

        def register(accepts: Function) -> Function:
            self.invariants.append(Property(title, inputs, examples, hint, accepts))
            return accepts

        return register

    def scales(
        self,
        *,
        at_most: str,
        inputs: Mapping[str, Family],
        smallest: int | None = None,
        largest: int | None = None,
    ) -> None:
        """Bound the growth on each family of inputs: a function of `n` and `rng`, by its name."""
        exponent = {"n": 1, "n^2": 2, "n^3": 3}.get(at_most)
        if exponent is None:
            raise CourseError(
                f'{self.signature}: `at_most` is "n", "n^2" or "n^3", not {at_most!r}.'
            )
        low, high = smallest or _SIZES[exponent][0], largest or _SIZES[exponent][1]
        if not inputs or high < 16 * low:
            raise CourseError(
                f"{self.signature}: `scales` needs a family of inputs, and `largest` at least 16 "
                "times `smallest`."
            )
        self.scaling = Scaling(exponent, inputs, low, high)
