"""One input to a graded function, with all that is known about it so far."""

import inspect
import pickle
import time
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from msgspec import Struct

from grader.core.errors import CourseError


class Seeded(Struct, frozen=True):
    """An argument that arrives as a fresh `numpy.random.Generator` with this seed."""

    seed: int

    def __reduce__(self) -> tuple[Any, ...]:
        return np.random.default_rng, (self.seed,)

    def __repr__(self) -> str:
        return f"np.random.default_rng({self.seed})"


class Case:
    """Values whose names are not the function's parameters are for the checks' eyes only."""

    def __init__(self, parameters: tuple[str, ...], values: dict[str, Any]) -> None:
        self.values = values
        self.arguments = {name: values[name] for name in parameters}
        self.payload = pickle.dumps(self.arguments, protocol=5)
        # A class meets the same cases, so what trusted code makes of one is worked out once.
        self.memo: dict[object, Any] = {}
        self.seconds: dict[Callable[..., Any], float] = {}

    def run(self, function: Callable[..., Any]) -> Any:
        """Call a trusted function on a copy of the arguments."""
        arguments, started = pickle.loads(self.payload), time.thread_time()
        with np.errstate(all="ignore"):
            value = function(*arguments.values())
        self.seconds[function] = time.thread_time() - started
        return value


def supply(function: Callable[..., Any], values: dict[str, Any]) -> Any:
    """Call an author's function with those of `values` that it names."""
    named = {name: values[name] for name in parameters_of(function) if name in values}
    if len(named) < len(parameters_of(function)):
        for name in _required(function) - named.keys():
            raise CourseError(
                f"{function.__name__} asks for `{name}`, but can have only {', '.join(values)}."
            )
    with np.errstate(all="ignore"):
        return function(**named)


@cache
def _required(function: Callable[..., Any]) -> frozenset[str]:
    parameters = inspect.signature(function).parameters.values()
    return frozenset(p.name for p in parameters if p.default is p.empty and p.kind < p.VAR_KEYWORD)


@cache
def parameters_of(function: Callable[..., Any]) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)
