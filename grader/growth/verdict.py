"""The complexity check: counts, then samples, then outside timing. See docs/complexity.md."""

from typing import Literal

from grader.checks.explain import hidden_reason, open_reason, source_line
from grader.checks.suite import Graded, Suite
from grader.core.result import Check, Complexity, Detail
from grader.core.text import power
from grader.growth.counting import by_counts, first_step
from grader.growth.finding import Finding
from grader.growth.inputs import Series, all_series, covering
from grader.growth.runs import Runs, WrongAtSize, slope
from grader.growth.sampling import by_sampling
from grader.growth.timing import by_timing, plot_ladder, time_ladder
from grader.sandbox.channel import Stopped
from grader.sandbox.learner import Learner

# The forecast effort of the largest call: for the first series, which is plotted, and the others.
_LEAD_SECONDS = 0.6
_OTHER_SECONDS = 0.1
_LONGER_LOOK_SECONDS = 0.25
# Under a linear bound, a far smaller effort reaches sizes that are large enough.
_LINEAR_SHARE = 0.04


class GrowthCheck:
    def __init__(self, suite: Suite, graded: Graded) -> None:
        self.graded = graded
        self._series = all_series(suite, graded)
        self._lead = self._series[0]
        self._points = suite.growth_points[graded]
        self._name = suite.title(graded, f"grows no faster than {power(self._lead.bound)}")

    def run(self, learner: Learner) -> tuple[Check, Complexity | None]:
        runs = Runs(learner)
        try:
            finding = self._search(runs)
        except WrongAtSize as wrong:
            return self._wrong_at_size(learner, runs, wrong)
        if finding is None:
            passed = Check(self._name, "complexity", "passed", self._points, self._points)
            return passed, self._summary(runs, "within", self._lead, self._exponent(runs))
        plot_ladder(runs, finding.series)
        summary = self._summary(runs, "exceeds", finding.series, finding.exponent)
        if finding.site and source_line(learner.program, finding.site.place) is not None:
            summary.cell, summary.line = finding.site.place.cell, finding.site.place.line
        return self.unearned("failed", finding.explain(learner.program)), summary

    def unearned(self, status: Literal["failed", "skipped"], reason: str) -> Check:
        return Check(self._name, "complexity", status, 0.0, self._points, detail=Detail(reason))

    def _search(self, runs: Runs) -> Finding | None:
        cleared: set[int] = set()
        for series in self._series:
            step = first_step(runs, series)
            if finding := by_counts(runs, series, step) or by_sampling(runs, series, step, cleared):
                return finding
        # A cost that comes only now and then, or only for large n, needs a longer look.
        share = _LINEAR_SHARE if self._lead.bound == 1 else 1
        affordable = runs.forecast(self._lead, 4) <= share * _LONGER_LOOK_SECONDS
        if affordable and (finding := by_counts(runs, self._lead, 4)):
            return finding
        for series in covering(self._series):
            budget, least = (_LEAD_SECONDS, 4) if series is self._lead else (_OTHER_SECONDS, 3)
            if finding := by_timing(runs, series, time_ladder(runs, series, share * budget, least)):
                return finding
        return None

    def _exponent(self, runs: Runs) -> float:
        steps = runs.counted_steps(self._lead)[-2:]
        small, large = (
            sum(site.work for site in runs.sites(self._lead, s).values()) for s in steps
        )
        if small and large:
            return slope(small, large, steps[1] - steps[0])
        first, *_, last = runs.timed_steps(self._lead) * 2
        times = runs.seconds(self._lead, first), runs.seconds(self._lead, last)
        return slope(*times, max(1, last - first))

    def _wrong_at_size(
        self, learner: Learner, runs: Runs, wrong: WrongAtSize
    ) -> tuple[Check, Complexity | None]:
        where = f"At n = {wrong.series.size(wrong.step)}, on {wrong.series.description}"
        if not wrong.is_public:
            # Skipped, not failed: the learner's kit could not have shown this.
            reason = (
                f"{where}: {hidden_reason(wrong.fault)} Speed counts once all answers are right."
            )
            return self.unearned("skipped", reason), None
        check = self.unearned("failed", f"{where}: {open_reason(learner.program, wrong.fault)}")
        outcome = wrong.fault.outcome
        if isinstance(outcome, Stopped) and outcome.cause == "time":
            steps = runs.timed_steps(wrong.series)
            if steps and steps[-1] == wrong.step - 1:
                exponent = slope(runs.seconds(wrong.series, steps[-1]), outcome.seconds)
                return check, self._summary(runs, "exceeds", wrong.series, exponent)
        return check, None

    def _summary(
        self, runs: Runs, verdict: Literal["within", "exceeds"], series: Series, exponent: float
    ) -> Complexity:
        steps = runs.timed_steps(series)
        reference = [(series.size(step), series.reference_seconds(step)) for step in steps]
        return Complexity(
            verdict,
            "n" if series.bound == 1 else f"n^{series.bound}",
            round(exponent, 2),
            inputs=series.description,
            times=[(series.size(step), round(runs.seconds(series, step), 6)) for step in steps],
            reference_times=[(n, round(max(t, 1e-6), 6)) for n, t in reference if t is not None],
        )
