"""Putting a fault into words."""

from contextlib import suppress

from grader.checks.answers import Wrong
from grader.checks.case import supply
from grader.checks.judging import Fault, as_answer, expected_answer, value_of
from grader.checks.show import brief, call_text
from grader.checks.suite import Graded
from grader.core.result import Detail, Panel
from grader.core.text import printable
from grader.core.wire import Failure, Place, Program, Raised
from grader.sandbox.channel import Stopped
from grader.sandbox.learner import Answer

_MAX_FRAMES = 6


def stop_reason(stop: Stopped) -> str:
    """Completes "Your function ..." or "This line ..."."""
    return {
        "time": "ran out of time and was stopped (is there an endless loop?)",
        "memory": "ran out of memory and was stopped",
        "disk": "wrote too much to disk and was stopped",
        "crash": "crashed Python or made it exit",
        "budget": f"used up the {stop.seconds:g} s of time that a whole submission has",
    }[stop.cause]


def source_line(program: Program, place: Place) -> str | None:
    """The line from the judge's own copy of the notebook, if there is such a line."""
    for cell in reversed(program.cells):
        lines = cell.source.split("\n")
        if place.cell and cell.number == place.cell and 1 <= place.line <= len(lines):
            return printable(lines[place.line - 1].strip(), 160)
    return None


def traceback_text(program: Program, failure: Failure) -> str:
    lines = [printable(f"{failure.kind}: {failure.text}".removesuffix(": "), 600)]
    for place in failure.places[-_MAX_FRAMES:]:
        if (source := source_line(program, place)) is not None:
            lines.append(f"  cell {place.cell}, line {place.line}: {source}")
    return "\n".join(lines)


def hidden_reason(fault: Fault) -> str:
    """One of a few fixed sentences: the learner's code has seen the input, and may not speak."""
    if isinstance(fault.outcome, Stopped):
        return f"Your function {stop_reason(fault.outcome)}."
    if isinstance(fault.outcome, Raised):
        endless = fault.outcome.failure.kind == "RecursionError"
        return f"Your function {'recursed without end' if endless else 'raised an exception'}."
    return "The answer is wrong on this hidden input."


def open_reason(program: Program, fault: Fault) -> str:
    if fault.wrong:
        return printable(fault.wrong.reason, 1000)
    if isinstance(fault.outcome, Raised):
        return f"Your function raised {traceback_text(program, fault.outcome.failure)}"
    return hidden_reason(fault)


def open_detail(program: Program, graded: Graded, fault: Fault) -> Detail:
    """Everything about a fault on an input that the learner may see."""
    case, outcome = fault.case, fault.outcome
    detail = Detail(
        open_reason(program, fault), call=call_text(graded.task.function, case.arguments)
    )
    if isinstance(outcome, Answer) and not fault.among_several:
        value, expected = value_of(outcome), expected_answer(graded, case)
        detail.returned = brief(value)
        detail.expected = "" if expected is None else brief(expected)
        detail.panels = _panels(graded, fault, value, expected)
    if not isinstance(outcome, Stopped):
        reply = outcome.reply if isinstance(outcome, Answer) else outcome
        detail.printed = printable(reply.printed.rstrip(), 400)
    return detail


def _panels(graded: Graded, fault: Fault, value: object, expected: object) -> list[Panel]:
    # An answer that is too malformed to draw is still explained in words.
    with suppress(Wrong):
        if graded.task.draw and graded.task.returns is not None:
            answer = as_answer(graded, fault.case, value)
            given = {**fault.case.values, "answer": answer, "expected": expected}
            panels: list[Panel] = supply(graded.task.draw, given)
            return panels
    return []
