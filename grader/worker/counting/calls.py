"""The stand-in for a call: it leaves the learner's functions alone and meters all others."""

import itertools
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from time import perf_counter_ns
from types import BuiltinFunctionType, FunctionType, GeneratorType, MethodDescriptorType, ModuleType
from typing import Any, Protocol

from numpy import apply_along_axis, ndarray, ufunc

from grader.worker.counting.costs import CONSUMERS, Cost, cost_of
from grader.worker.counting.sizes import is_lazy, is_table, size
from grader.worker.counting.tally import LIBRARY_NANOSECONDS, TABLE_NANOSECONDS, Tally
from grader.worker.quiet import Absorber

_TAKE_A_FUNCTION = (map, filter, itertools.starmap, reduce, apply_along_axis)
# These may stop early or skip items, so what they take is counted as they take it.
_TAKE_SOME = (any, all, filter, itertools.filterfalse, itertools.compress, itertools.islice)
# These do their work later, for whichever loop or consumer takes their items.
_LAZY = (map, itertools.starmap, itertools.chain, itertools.repeat, itertools.count)
_LOOK_AT_THEIR_CALLER = ("_getframe", "currentframe", "compile", "dir")
_WIDE_ZIP = 8

Args = tuple[Any, ...]
# (function, receiver, *args, **kwargs) -> the function's result
Metered = Callable[..., Any]


class Host(Protocol):
    def adopt(self, function: FunctionType) -> bool: ...
    def counted_twin(self, code: Any, mode: str, tally: Tally) -> Any: ...


class CallProbe:
    def __init__(self, tally: Tally, host: Host) -> None:
        self._tally, self._host = tally, host
        self._metered: dict[object, Metered | None] = {}
        self._last: tuple[Any, Any] = (None, None)

    def stand_in(self, function: Any) -> Any:
        last, its_stand_in = self._last
        if function is last:
            return its_stand_in
        receiver = getattr(function, "__self__", None)
        if receiver is None or type(receiver) is ModuleType:
            self._last = (function, found := self._for_function(function))
            return found
        key = (type(receiver), getattr(function, "__name__", ""))
        if key not in self._metered:
            self._metered[key] = self._meter(function, receiver)
        metered = self._metered[key]
        return partial(metered, function, receiver) if metered else function

    def _for_function(self, function: Any) -> Any:
        if type(function) is FunctionType and self._host.adopt(function):
            return function
        if type(function) is partial:
            return partial(self.stand_in(function.func), *function.args, **function.keywords)
        if type(function) is MethodDescriptorType:
            # `list.copy(row)` costs what `row.copy()` does.
            return lambda owner, /, *a, **k: self.stand_in(function.__get__(owner))(*a, **k)
        if function is eval or function is exec:
            return partial(self._evaluate, function)
        metered = self._meter(function, None)
        return partial(metered, function, None) if metered else function

    def _meter(self, function: Any, receiver: Any) -> Metered | None:
        plain, name = getattr(function, "__func__", function), getattr(function, "__name__", "")
        if type(plain) is FunctionType:
            is_counted = self._host.adopt(plain)
        else:
            # A class of the learner's, or an instance of one; but a cache hashes its arguments.
            is_own = getattr(function, "__module__", None) == "__main__"
            is_counted = is_own and not hasattr(function, "cache_info")
        is_free = isinstance(function, Absorber) or name in _LOOK_AT_THEIR_CALLER
        if is_counted or is_free or not callable(function):
            return None
        if (cost := cost_of(function, receiver)) is None:
            return None
        is_native = isinstance(function, (type, BuiltinFunctionType))
        if is_table(receiver) and type(receiver) is not ndarray:
            self._tally.weight = TABLE_NANOSECONDS
        elif not (is_native or isinstance(function, ufunc)):
            self._tally.weight = LIBRARY_NANOSECONDS
        if function is sum:
            return self._metered_call(cost, self._count_summands)
        if function is zip:
            return self._metered_call(None, self._count_wide_zip)
        if any(function is known for known in (*_TAKE_A_FUNCTION, *_TAKE_SOME, *_LAZY)):
            later = function in _TAKE_SOME or function in _LAZY
            return self._metered_call(None if later else cost, partial(self._follow, function))
        consumes = is_native and name in CONSUMERS
        return self._metered_call(cost, self._count_lazy_items if consumes else None)

    def _metered_call(self, cost: Cost | None, prepare: Callable[[Args], Args] | None) -> Metered:
        tally = self._tally

        def metered(function: Any, receiver: Any, /, *args: Any, **kwargs: Any) -> Any:
            if prepare and args:
                args = prepare(args)
            if kwargs:
                for name in kwargs.keys() & {"key", "target"}:
                    if callable(kwargs[name]):
                        kwargs[name] = self.stand_in(kwargs[name])
            started = perf_counter_ns() if tally.sampling else 0
            result = function(*args, **kwargs)
            elapsed = perf_counter_ns() - started if started else 0
            try:
                work, guess = cost(receiver, args, kwargs, result) if cost else (0, 0)
            except Exception:
                # An odd use that the cost table does not foresee must not change the outcome.
                return result
            if work > 0 or guess:
                tally.charge(max(0, int(work)), int(guess), elapsed)
            return result

        return metered

    def _follow(self, function: Any, args: Args) -> Args:
        if function in _TAKE_A_FUNCTION and callable(args[0]):
            args = (self.stand_in(args[0]), *args[1:])
        if function in _TAKE_SOME:
            return tuple(self._tally.one_by_one(a) if is_lazy(a) or size(a) else a for a in args)
        return args

    def _count_wide_zip(self, args: Args) -> Args:
        """`zip(*rows)` touches every row for each item that it yields."""
        if len(args) <= _WIDE_ZIP:
            return args
        return self._tally.one_by_one(args[0], weight=len(args)), *args[1:]

    def _count_summands(self, args: Args) -> Args:
        """Adding up rows costs their length each, which no loop of the learner's shows."""

        def charged(items: Iterable[Any]) -> Iterator[Any]:
            for item in items:
                if type(item) is ndarray:
                    self._tally.charge(item.size)
                yield item

        if type(args[0]) is GeneratorType:
            return charged(args[0]), *args[1:]
        return self._count_lazy_items(args)

    def _count_lazy_items(self, args: Args) -> Args:
        return (self._tally.one_by_one(args[0]), *args[1:]) if is_lazy(args[0]) else args

    def _evaluate(self, run: Callable[..., Any], code: Any, /, *scopes: Any, **options: Any) -> Any:
        caller = sys._getframe(1)
        scopes = scopes or (() if options else (caller.f_globals, caller.f_locals))
        return run(self._host.counted_twin(code, run.__name__, self._tally), *scopes, **options)
