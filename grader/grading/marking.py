"""Running an exercise's checks on one learner, in the order that keeps hidden cases hidden."""

from typing import Literal

from grader.checks.examiner import Examiner
from grader.checks.suite import Graded, Planned, Suite
from grader.core.result import Check, Complexity, Detail, Mistake, Result
from grader.core.text import listed
from grader.growth.verdict import GrowthCheck
from grader.sandbox.learner import Learner, UsedReadyMade

Unearned = Literal["failed", "skipped"]

UNCHANGED, FROM_SCRATCH = "arguments unchanged", "from scratch"
_NOT_YET = "Speed counts once all the answers are right."
_KIT_MESSAGE = (
    "Only the public checks ran. Hidden checks remain: they run when the work is graded, and the "
    "points for speed count only if they pass too."
)


class Marking:
    """An exercise's checks, prepared once for any number of learners."""

    def __init__(self, suite: Suite) -> None:
        self.suite = suite
        self._growth = [GrowthCheck(suite, graded) for graded in suite.growth_points]

    def mark(self, learner: Learner, unanswered: dict[str, str]) -> Result:
        """`unanswered` gives the reason for each function that there is no use in calling."""
        try:
            return self._mark(learner, unanswered)
        except UsedReadyMade as used:
            reason = (
                f"Your function calls a ready-made answer from `{used.pattern}`, so it scores 0. "
                "Write it from scratch. Other cells may use that library to compare."
            )
            result = self.zero(reason, "skipped")
            result.checks = [c for c in result.checks if c.name != FROM_SCRATCH]
            result.checks.append(
                Check(FROM_SCRATCH, "rule", "failed", 0, 0, reason, Detail(reason))
            )
            return result

    def zero(self, reason: str, status: Unearned = "failed") -> Result:
        checks = [_unearned(check, reason, status) for check in self.suite.checks]
        checks += self._rules(set(), checks)
        checks += [growth.unearned("skipped", _NOT_YET) for growth in self._growth]
        result = self._result(checks, None, [])
        result.message = "\n".join(filter(None, [reason, result.message]))
        return result

    def _mark(self, learner: Learner, unanswered: dict[str, str]) -> Result:
        examiner = Examiner(learner)
        done: list[tuple[Graded, Check]] = []

        def run(hidden: bool) -> None:
            for check in self.suite.checks:
                if (check.kind == "hidden") == hidden:
                    reason = unanswered.get(check.graded.task.function)
                    marked = _unearned(check, reason, "failed") if reason else examiner.run(check)
                    done.append((check.graded, marked))

        def is_right(graded: Graded) -> bool:
            return all(check.status == "passed" for owner, check in done if owner is graded)

        run(hidden=False)
        measured = {g: g.run(learner) for g in self._growth if is_right(g.graded)}
        run(hidden=True)
        checks = [check for _, check in done]
        checks += self._rules(examiner.changed, checks)
        verdicts = []
        for growth in self._growth:
            check, verdict = measured.get(growth, (None, None))
            # A failure is worth knowing in any case; the points need every answer to be right.
            if check is None or (check.status == "passed" and not is_right(growth.graded)):
                check, verdict = growth.unearned("skipped", _NOT_YET), None
            checks.append(check)
            verdicts += [verdict] if verdict else []
        mistakes = [
            Mistake(known.name, known.title, known.hint)
            for graded in self.suite.functions
            for known in examiner.mistakes(graded)
        ]
        worst = max(verdicts, key=lambda verdict: verdict.verdict == "exceeds", default=None)
        return self._result(checks, worst, mistakes)

    def _rules(self, changed: set[str], checks: list[Check]) -> list[Check]:
        points = self.suite.rule_points
        unchanged = Check(UNCHANGED, "rule", "passed", points, points)
        scratch = Check(FROM_SCRATCH, "rule", "passed", 0.0, 0.0)
        if changed:
            names = listed([f"`{name}`" for name in sorted(changed) if name]) or "an argument"
            unchanged.status, unchanged.score = "failed", 0.0
            unchanged.detail = Detail(
                f"Your function changed {names}, which belongs to its caller.",
                hint="Work on a copy. A plain `=`, a slice and `np.asarray` do not make one.",
            )
        elif not any(check.score for check in checks):
            for rule in (unchanged, scratch):
                rule.status, rule.score = "skipped", 0.0
                rule.detail = Detail("The rules count once some answer is right.")
        return [unchanged, scratch]

    def _result(
        self, checks: list[Check], complexity: Complexity | None, mistakes: list[Mistake]
    ) -> Result:
        for check in checks:
            check.message = check.detail.as_text() if check.detail else ""
        # So that a script which reads only the checks has the diagnosis too.
        for check in [check for check in checks if check.status == "failed"][:1]:
            check.message += "".join(f"\nLikely cause: {mistake.hint}" for mistake in mistakes)
        exercise, is_kit = self.suite.exercise, not self.suite.is_complete
        return Result(
            exercise=exercise.id,
            title=exercise.title,
            status="graded",
            score=round(sum(check.score for check in checks), 3),
            max_score=round(sum(check.max_score for check in checks), 3),
            message=_KIT_MESSAGE if is_kit else "",
            checks=checks,
            complexity=complexity,
            mistakes=mistakes,
            hidden_checks_remain=is_kit,
        )


def _unearned(check: Planned, reason: str, status: Unearned) -> Check:
    return Check(check.name, check.kind, status, 0.0, check.points, detail=Detail(reason))
