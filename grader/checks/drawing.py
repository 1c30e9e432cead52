"""Hypothesis, split in two: draw a property's examples once, and shrink only after a failure.

`@given` would draw anew for each learner, at many times the cost of the calls. The engine
underneath is not a public API, which is one reason that Hypothesis's version is pinned.
"""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from hypothesis import HealthCheck, Phase, Verbosity, settings
from hypothesis.control import BuildContext
from hypothesis.errors import StopTest, UnsatisfiedAssumption
from hypothesis.internal.conjecture.data import ConjectureData, ConjectureResult, Status
from hypothesis.internal.conjecture.engine import ConjectureRunner, RunIsComplete
from hypothesis.internal.conjecture.providers import HypothesisProvider
from hypothesis.internal.escalation import InterestingOrigin
from hypothesis.strategies import SearchStrategy

from grader.core.errors import CourseError

Values = dict[str, Any]
_ORIGIN = InterestingOrigin.from_exception(AssertionError())
# Most attempts repeat a known input and cost no call, but they still cost the judge's time.
_MAX_ATTEMPTS, _MAX_FRUITLESS_ATTEMPTS = 400, 100


class Drawn(NamedTuple):
    values: Values
    choices: tuple[Any, ...]


class _EvenProvider(HypothesisProvider):
    """Draws bounded integers evenly, and no constants from whichever modules are loaded."""

    def _maybe_draw_constant(self, *args: Any, **kwargs: Any) -> None:
        return None

    def draw_integer(self, min_value: Any = None, max_value: Any = None, **options: Any) -> int:
        if min_value is None or max_value is None or self._random is None:
            return super().draw_integer(min_value, max_value, **options)
        return self._random.randint(min_value, max_value)


class _Runner(ConjectureRunner):
    attempts = last_progress = 0

    def new_conjecture_data(self, *args: Any, **kwargs: Any) -> ConjectureData:
        self.attempts += 1
        if self.attempts > min(_MAX_ATTEMPTS, self.last_progress + _MAX_FRUITLESS_ATTEMPTS):
            raise RunIsComplete
        data = super().new_conjecture_data(*args, **kwargs)
        data.provider = _EvenProvider(data)
        return data


def _draw(strategy: SearchStrategy[Values], data: ConjectureData) -> Values:
    with BuildContext(data, wrapped_test=_draw):
        try:
            return data.draw(strategy)
        except UnsatisfiedAssumption:
            data.mark_invalid()


def draw_examples(strategy: SearchStrategy[Values], count: int, seed: str) -> list[Drawn]:
    """`count` examples, shortest first."""
    random = Random(seed)
    found: list[Drawn] = []
    for _ in range(20 * count):
        data = ConjectureData(random=random, provider=_EvenProvider)
        with suppress(StopTest):
            found.append(Drawn(_draw(strategy, data), data.choices))
        if len(found) == count:
            return sorted(found, key=lambda drawn: len(drawn.choices))
    raise CourseError(f"{strategy} rejects nearly everything that it draws.")


def shrink(
    strategy: SearchStrategy[Values], start: Drawn, fails: Callable[[Values], bool | None]
) -> None:
    """Offer `fails` ever simpler inputs, until none is left or it returns None."""

    def test(data: ConjectureData) -> None:
        verdict = fails(_draw(strategy, data))
        if verdict is None:
            raise RunIsComplete
        if verdict:
            runner.last_progress = runner.attempts
            data.mark_interesting(_ORIGIN)

    options = settings(
        settings.get_profile("default"),
        database=None,
        deadline=None,
        phases=[Phase.shrink],
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    runner = _Runner(test, settings=options, random=Random(0))
    with suppress(RunIsComplete):
        first = runner.cached_test_function(start.choices)
        if isinstance(first, ConjectureResult) and first.status == Status.INTERESTING:
            runner.shrink(first, lambda result: result.status == Status.INTERESTING)
