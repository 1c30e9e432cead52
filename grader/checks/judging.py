"""Deciding whether one outcome of one call is right."""

import hashlib
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from grader.checks.answers import Wrong, read_answer
from grader.checks.case import Case, parameters_of, supply
from grader.checks.show import kind_of
from grader.checks.suite import Graded
from grader.checks.task import Accepts
from grader.core.errors import CourseError
from grader.core.values import decode_value, encode_value
from grader.sandbox.learner import Answer, Learner, Outcome

_MAX_MEMO = 64


class Fault(Struct):
    """A call that went wrong. `wrong` is set if it did return something."""

    case: Case
    outcome: Outcome
    wrong: Wrong | None = None
    # Set if only several answers together were wrong, so that this one shows nothing.
    among_several: bool = False


class _NoAnswer(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def value_of(answer: Answer) -> Any:
    return decode_value(answer.reply.value, answer.arrays)


def as_answer(graded: Graded, case: Case, value: Any) -> Any:
    """The value in the task's form. Raises `Wrong` if it does not fit."""
    return read_answer(value, graded.task.form(case.values))


def as_sent(value: Any) -> Any:
    """A trusted function's value, as it would look had it come from a worker."""
    return decode_value(*encode_value(value))


def expected_answer(graded: Graded, case: Case) -> Any:
    """The stored answer, else the reference's; None in a kit, which has no reference."""
    if "expected" not in case.memo:
        if "expected" in case.values:
            value = case.values["expected"]
        elif graded.key:
            value = case.run(graded.key.reference)
        else:
            return None
        try:
            case.memo["expected"] = as_answer(graded, case, as_sent(value))
        except Wrong as wrong:
            raise CourseError(f"The right answer for {graded.task.function}: {wrong}") from None
    return case.memo["expected"]


def why_wrong(
    graded: Graded, case: Case, value: Any, accepts: Accepts, ask: Callable[..., Any] | None = None
) -> Wrong | None:
    given = {**case.values, "ask": ask}
    if "expected" in parameters_of(accepts):
        given["expected"] = expected_answer(graded, case)
    try:
        verdict = supply(accepts, {**given, "answer": as_answer(graded, case, value)})
    except Wrong as wrong:
        # The traceback would keep large arrays alive in the memo.
        return Wrong(wrong.reason, mistake=wrong.mistake)
    except (TypeError, AttributeError, LookupError, ValueError):
        # With no form declared, a check meets whatever the learner returned.
        if graded.task.returns is not None:
            raise
        return Wrong(f"Returned {kind_of(value)}, which does not have the form of an answer.")
    if verdict is not None and not verdict:
        raise CourseError(f"{accepts.__name__} returned {verdict}. To fail, raise Wrong('why').")
    return None


def has_the_form() -> None:
    """Judging an answer checks its form first, so nothing is left to do."""


def asks_again(accepts: Accepts) -> bool:
    return "ask" in parameters_of(accepts)


def judge(
    learner: Learner, graded: Graded, case: Case, outcome: Outcome, accepts: Accepts
) -> Fault | None:
    if not isinstance(outcome, Answer):
        return Fault(case, outcome)
    if asks_again(accepts):
        try:
            wrong = why_wrong(graded, case, value_of(outcome), accepts, _ask(learner, graded, case))
        except _NoAnswer as missing:
            return missing.fault
        if wrong and not why_wrong(graded, case, value_of(outcome), has_the_form):
            return Fault(case, outcome, wrong, among_several=True)
    else:
        # Most of a class returns the very same bytes.
        value, arrays = outcome.reply.value, outcome.arrays
        key = (accepts, len(value), hashlib.sha256(value + arrays).digest())
        if key in case.memo:
            wrong = case.memo[key]
        else:
            wrong = why_wrong(graded, case, value_of(outcome), accepts)
            if len(case.memo) < _MAX_MEMO:
                case.memo[key] = wrong
    return Fault(case, outcome, wrong) if wrong else None


def _ask(learner: Learner, graded: Graded, case: Case) -> Callable[..., list[Any]]:
    """For a check that needs more answers: one for each dict of changes to the arguments."""

    def ask(*changes: dict[str, Any]) -> list[Any]:
        cases = [graded.case({**case.values, **change}) for change in changes]
        outcomes = learner.call(graded.task.function, [other.payload for other in cases])
        answers = []
        for other, outcome in zip(cases, outcomes):
            if not isinstance(outcome, Answer):
                raise _NoAnswer(Fault(other, outcome))
            try:
                answers.append(as_answer(graded, other, value_of(outcome)))
            except Wrong as wrong:
                raise _NoAnswer(Fault(other, outcome, wrong)) from None
        return answers

    return ask
