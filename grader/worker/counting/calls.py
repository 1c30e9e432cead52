"""The stand-in for a call: it leaves the learner's functions alone and meters all others."""

import functools
import itertools
import sys
from collections.abc import Callable, Iterable, Iterator
from time import perf_counter_ns
from types import BuiltinFunctionType, CodeType, FunctionType, GeneratorType, ModuleType
from typing import Any, Protocol

from numpy import apply_along_axis

from grader.worker.counting.costs import CONSUMERS, Cost, cost_of
from grader.worker.counting.probes import Tally
from grader.worker.counting.sizes import CONTAINERS, size

_TAKE_A_FUNCTION = {map, filter, itertools.starmap, functools.reduce, apply_along_axis}
# These may stop early or skip items, so what they take is counted as they take it.
_TAKE_SOME = {any, all, filter, itertools.filterfalse, itertools.compress, itertools.islice}
_LAZY = {map, zip, itertools.starmap, itertools.chain, itertools.repeat, itertools.count}
_WIDE_ZIP = 8


class Host(Protocol):
    def is_counted(self, code: CodeType) -> bool: ...
    def counted_twin(self, code: Any, mode: str, tally: Tally) -> Any: ...


class CallProbe:
    def __init__(self, tally: Tally, host: Host) -> None:
        self.tally, self.host = tally, host
        self.costs: dict[object, Cost | None] = {}

    def stand_in(self, function: Any) -> Any:
        kind = type(function)
        if kind is FunctionType and self.host.is_counted(function.__code__):
            return function
        if kind is functools.partial:
            inner = self.stand_in(function.func)
            return functools.partial(inner, *function.args, **function.keywords)
        if function is eval or function is exec:
            return functools.partial(self._evaluate, function)
        receiver = getattr(function, "__self__", None)
        if isinstance(receiver, ModuleType):
            receiver = None
        key = function if receiver is None else (type(receiver), getattr(function, "__name__", ""))
        try:
            cost = self.costs[key]
        except KeyError:
            cost = self.costs[key] = self._cost(function, receiver)
        except TypeError:
            return function
        return function if cost is None else functools.partial(self._call, function, receiver, cost)

    def _cost(self, function: Any, receiver: Any) -> Cost | None:
        code = getattr(function, "__code__", None)
        if isinstance(code, CodeType) and self.host.is_counted(code):
            return None
        is_own = getattr(function, "__module__", None) == "__main__"
        if not callable(function) or (is_own and not hasattr(function, "cache_info") and not code):
            return None
        # These look at their caller's frame.
        if getattr(function, "__name__", "") in ("_getframe", "currentframe", "compile", "dir"):
            return None
        return cost_of(function, receiver)

    def _call(self, function: Any, receiver: Any, cost: Cost, /, *args: Any, **kwargs: Any) -> Any:
        if isinstance(function, (type, BuiltinFunctionType)) or function is apply_along_axis:
            args, cost = self._follow_lazy_work(function, args, cost)
        for name in ("key", "target"):
            if callable(kwargs.get(name)):
                kwargs[name] = self.stand_in(kwargs[name])
        started = perf_counter_ns()
        result = function(*args, **kwargs)
        elapsed = perf_counter_ns() - started
        try:
            work, guess = cost(receiver, args, kwargs, result)
        except Exception:
            # An odd use that the cost table does not foresee must not change the outcome.
            work = guess = 0
        if work or guess:
            self.tally.charge(int(work), int(guess), elapsed)
        return result

    def _follow_lazy_work(self, function: Any, args: Any, cost: Cost) -> tuple[Any, Cost]:
        if not args:
            return args, cost
        if function in _TAKE_A_FUNCTION and callable(args[0]):
            args = (self.stand_in(args[0]), *args[1:])
        if function in _TAKE_SOME:
            self.tally.hits += 1
            return tuple(self._one_by_one(a) if _is_lazy(a) or size(a) else a for a in args), _free
        if function is zip and len(args) > _WIDE_ZIP:
            return (self._one_by_one(args[0], weight=len(args)), *args[1:]), _free
        if function in _LAZY:
            return args, _free
        if function.__name__ in CONSUMERS and _is_lazy(args[0]):
            self.tally.hits += 1
            return (self._one_by_one(args[0]), *args[1:]), _free
        return args, cost

    def _one_by_one(self, items: Iterable[Any], weight: int = 1) -> Iterator[Any]:
        for item in items:
            self.tally.work += weight - 1
            self.tally.tick()
            yield item

    def _evaluate(self, run: Callable[..., Any], code: Any, /, *scopes: Any, **options: Any) -> Any:
        caller = sys._getframe(1)
        scopes = scopes or (() if options else (caller.f_globals, caller.f_locals))
        return run(self.host.counted_twin(code, run.__name__, self.tally), *scopes, **options)


def _is_lazy(value: Any) -> bool:
    """An iterator that runs in C. A generator of the learner's counts its own turns."""
    return isinstance(value, Iterator) and not isinstance(value, (GeneratorType, *CONTAINERS))


def _free(*call: Any) -> tuple[int, int]:
    return 0, 0
