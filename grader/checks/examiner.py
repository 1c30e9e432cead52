"""Putting one learner through a suite's examples, properties and hidden cases."""

import zlib

from grader.checks.explain import hidden_reason, open_detail
from grader.checks.judging import Fault, judge
from grader.checks.key import KnownMistake
from grader.checks.mistakes import Witness, recognise
from grader.checks.shrinking import smallest_fault
from grader.checks.suite import Graded, Planned, Trial
from grader.core.result import Check, Detail
from grader.core.text import listed
from grader.sandbox.channel import Stopped
from grader.sandbox.learner import Answer, Learner


class Examiner:
    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._witnesses: list[Witness] = []
        self._seen_hidden = False
        # The arguments that a function changed; "" if that was seen only on a hidden case.
        self.changed: set[str] = set()

    def run(self, check: Planned) -> Check:
        # Code that has met a hidden input could give it away through any later feedback.
        assert check.kind == "hidden" or not self._seen_hidden
        self._seen_hidden |= check.kind == "hidden"
        # So that a partial score never depends on whether a call ends in time.
        if check.is_large and any(w.fault for w in self._witnesses_of(check.graded)):
            detail = Detail("Large inputs count once the other answers are right.")
            return Check(check.name, check.kind, "skipped", 0.0, check.points, detail=detail)
        attempt = self._try_large if check.is_large else self._try
        failed = [(trial, fault) for trial in check.trials if (fault := attempt(check, trial))]
        if not failed:
            return Check(check.name, check.kind, "passed", check.points, check.points)
        trial, fault = failed[0]
        if check.kind == "hidden":
            detail = Detail(hidden_reason(fault))
        else:
            if trial.drawn:
                fault = smallest_fault(self._learner, check, trial, fault)
            detail = open_detail(self._learner.program, check.graded, fault)
        if trial.variant:
            variants = listed([trial.variant for trial, _ in failed])
            detail.reason = f"Fails for {variants}. {detail.reason}"
        detail.hint = check.source.hint
        score = int(round(check.points * 1000) * (1 - len(failed) / len(check.trials))) / 1000
        return Check(check.name, check.kind, "failed", score, check.points, "", detail)

    def mistakes(self, graded: Graded) -> list[KnownMistake]:
        return recognise(graded, self._witnesses_of(graded))

    def _witnesses_of(self, graded: Graded) -> list[Witness]:
        return [witness for witness in self._witnesses if witness.check.graded is graded]

    def _try_large(self, check: Planned, trial: Trial) -> Fault | None:
        (case,), seconds = trial.cases, self._learner.limits.call_seconds / 4
        outcome, _ = self._learner.timed(check.graded.task.function, case.payload, seconds)
        if isinstance(outcome, Stopped) and outcome.cause != "crash":
            return None
        fault = judge(self._learner, check.graded, case, outcome, trial.accepts)
        if fault:
            self._witnesses.append(Witness(check, trial, case, fault))
        return fault

    def _try(self, check: Planned, trial: Trial) -> Fault | None:
        """The first fault. The smallest inputs come first."""
        graded, first = check.graded, None
        self._learner.reseed(zlib.crc32(f"{check.name} {trial.variant}".encode()))
        outcomes = self._learner.call(graded.task.function, [case.payload for case in trial.cases])
        for case, outcome in zip(trial.cases, outcomes):
            if isinstance(outcome, Answer) and outcome.reply.changed:
                names = set(outcome.reply.changed) & set(graded.task.parameters)
                self.changed |= {""} if self._seen_hidden else names
            fault = judge(self._learner, graded, case, outcome, trial.accepts)
            self._witnesses.append(Witness(check, trial, case, fault))
            first = first or fault
            # A check that asks for more could meet the same hang on each of its inputs.
            if fault and not fault.wrong:
                break
        return first
