"""The private half of the authoring API: the reference, hidden cases and known mistakes."""

from collections.abc import Callable
from typing import Any

from hypothesis.strategies import SearchStrategy
from msgspec import Struct

from grader.checks.task import Accepts, Fixed, Function, Property


class KnownMistake(Struct):
    function: Callable[..., Any]
    title: str
    caught_by: str
    hint: str

    @property
    def name(self) -> str:
        return self.function.__name__


class Key:
    """The answer key for the graded function that has the same name as `reference`.

    `accepts` is a function of `answer`, `expected` and any arguments, as far as it names them,
    that raises `Wrong` for an invalid answer. Without it, the answer must match the reference's.
    """

    def __init__(self, reference: Callable[..., Any], *, accepts: Accepts | None = None) -> None:
        self.reference = reference
        self.accepts = accepts
        self.cases: list[Fixed] = []
        self.properties: list[Property] = []
        self.mistakes: list[KnownMistake] = []

    def case(
        self, title: str, /, *, hint: str, accepts: Accepts | None = None, **arguments: Any
    ) -> None:
        """A hidden input. A learner who fails it sees only the title and the hint."""
        self.cases.append(Fixed(title, arguments, hint, accepts=accepts))

    def large_case(
        self, title: str, /, *, hint: str, accepts: Accepts | None = None, **arguments: Any
    ) -> None:
        """A hidden input that a slow solution need not finish. Only a wrong answer fails it."""
        self.cases.append(Fixed(title, arguments, hint, accepts=accepts, is_large=True))

    def agrees_on(
        self,
        title: str,
        *,
        inputs: SearchStrategy[dict[str, Any]],
        examples: int = 40,
        hint: str = "",
    ) -> None:
        """Judge the answers on drawn inputs. A learner who fails sees the smallest one."""
        self.properties.append(Property(title, inputs, examples, hint))

    def mistake(self, title: str, *, caught_by: str, hint: str) -> Callable[[Function], Function]:
        """Decorates a wrong solution. A submission that behaves like it gets the hint.

        The title completes "41 learners ...". The function runs in the judge, so it must end.
        """

        def register(function: Function) -> Function:
            self.mistakes.append(KnownMistake(function, title, caught_by, hint))
            return function

        return register
