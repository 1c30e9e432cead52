"""Recognising a known mistake by behaviour: the same wrong answers on the same inputs."""

from typing import Any

from msgspec import Struct

from grader.checks.answers import Wrong, alike
from grader.checks.case import Case
from grader.checks.judging import Fault, as_answer, as_sent, asks_again, value_of, why_wrong
from grader.checks.key import KnownMistake
from grader.checks.suite import Graded, Planned, Trial
from grader.core.wire import Raised
from grader.sandbox.learner import Answer

# Below 1, because two solutions with one mistake may still break ties differently.
_MIN_LIKENESS = 0.7
_MAX_WITNESSES = 40


class Witness(Struct):
    """One call to the learner's function, and what was wrong with it, if anything."""

    check: Planned
    trial: Trial
    case: Case
    fault: Fault | None


def recognise(graded: Graded, witnesses: list[Witness]) -> list[KnownMistake]:
    """The best match for each variant that went wrong."""
    mistakes = graded.key.mistakes if graded.key else []
    named = {w.fault.wrong.mistake for w in witnesses if w.fault and w.fault.wrong}
    if found := [mistake for mistake in mistakes if mistake.name in named]:
        return found
    for variant in dict.fromkeys(w.trial.variant for w in witnesses if w.fault):
        own = [
            w for w in witnesses if w.trial.variant == variant and not asks_again(w.trial.accepts)
        ]
        seen = _Behaviour(graded, own)
        scores = [(seen.likeness(mistake), mistake) for mistake in mistakes]
        score, best = max(scores, key=lambda pair: pair[0], default=(0.0, None))
        if best and score >= _MIN_LIKENESS and best not in found:
            found.append(best)
    return found


class _Behaviour:
    def __init__(self, graded: Graded, witnesses: list[Witness]) -> None:
        self._graded = graded
        fixed = [w for w in witnesses if not w.trial.drawn]
        drawn = [w for w in witnesses if w.trial.drawn]
        # The agreement properties come last and tell most.
        self._witnesses = fixed + drawn[-_MAX_WITNESSES:]
        self._own: dict[int, Any] = {}

    def likeness(self, mistake: KnownMistake) -> float:
        """Of the inputs that either gets wrong, the share on which both do the same."""
        pinned = [w for w in self._witnesses if w.check.source.title == mistake.caught_by]
        if not any(w.fault and self._same(w, mistake) for w in pinned):
            return 0.0
        telling = [w for w in self._witnesses if w.fault or self._of_mistake(w, mistake)[1]]
        return sum(bool(w.fault) and self._same(w, mistake) for w in telling) / len(telling)

    def _same(self, witness: Witness, mistake: KnownMistake) -> bool:
        if id(witness) not in self._own:
            outcome = witness.fault and witness.fault.outcome
            if isinstance(outcome, Answer):
                self._own[id(witness)] = self._comparable(witness.case, value_of(outcome))
            else:
                self._own[id(witness)] = isinstance(outcome, Raised) and _Error(
                    outcome.failure.kind
                )
        return alike(self._own[id(witness)], self._of_mistake(witness, mistake)[0])

    def _of_mistake(self, witness: Witness, mistake: KnownMistake) -> tuple[Any, bool]:
        """What the mistake gives on this input, and whether that is wrong."""
        case = witness.case
        if mistake.function not in case.memo:
            try:
                value = as_sent(case.run(mistake.function))
            except Exception as error:
                case.memo[mistake.function] = _Error(type(error).__name__), True
            else:
                wrong = why_wrong(self._graded, case, value, witness.trial.accepts)
                case.memo[mistake.function] = self._comparable(case, value), bool(wrong)
        result: tuple[Any, bool] = case.memo[mistake.function]
        return result

    def _comparable(self, case: Case, value: Any) -> Any:
        try:
            return self._graded.task.canonical(as_answer(self._graded, case, value))
        except (Wrong, TypeError, AttributeError, LookupError, ValueError):
            return value


class _Error(Struct, frozen=True):
    kind: str
