"""Finding the smallest input that fails, within a budget of calls."""

from typing import Any

from grader.checks.case import Case
from grader.checks.drawing import Values, shrink
from grader.checks.judging import Fault, judge
from grader.checks.suite import Planned, Trial
from grader.checks.task import Property
from grader.sandbox.channel import Stopped
from grader.sandbox.learner import Learner

_MAX_CALLS = 150
_MAX_PATHS = 30

# The inputs that one shrinking tried, in order, each with whether it failed.
Path = list[tuple[Case, bool]]


def smallest_fault(learner: Learner, check: Planned, trial: Trial, fault: Fault) -> Fault:
    """Learners who share a mistake share a path, so a known one is followed without Hypothesis."""
    if isinstance(fault.outcome, Stopped) or fault.case not in trial.cases:
        return fault
    start = trial.cases.index(fault.case)
    search = _Search(learner, check, trial, fault)
    known: list[Path] = trial.shrink_paths.setdefault(start, [])
    for path in known:
        if all(search.fails(case) == failed for case, failed in path):
            return search.last_fault(path)
    path = search.explore(start)
    if len(known) < _MAX_PATHS and not search.hung:
        known.append(path)
    return search.last_fault(path)


class _Search:
    def __init__(self, learner: Learner, check: Planned, trial: Trial, first: Fault) -> None:
        self._learner, self._check, self._trial, self._first = learner, check, trial, first
        self._faults: dict[bytes, Fault | None] = {first.case.payload: first}
        self.hung = False

    def fails(self, case: Case) -> bool:
        """Only a failure of the first one's sort counts: a wrong answer, or an exception."""
        if case.payload not in self._faults and not self.hung:
            graded = self._check.graded
            (outcome,) = self._learner.call(graded.task.function, [case.payload])
            self.hung = isinstance(outcome, Stopped)
            fault = judge(self._learner, graded, case, outcome, self._trial.accepts)
            self._faults[case.payload] = fault
        fault = self._faults.get(case.payload)
        return fault is not None and type(fault.outcome) is type(self._first.outcome)

    def explore(self, start: int) -> Path:
        path: Path = []
        task = self._check.graded.task
        variant: dict[str, Any] = {name: self._first.case.values[name] for name in task.for_each}

        def offer(values: Values) -> bool | None:
            if self.hung or len(path) >= _MAX_CALLS:
                return None
            case = self._check.graded.case({**values, **variant})
            path.append((case, self.fails(case)))
            return path[-1][1]

        assert isinstance(self._check.source, Property)
        shrink(self._check.source.inputs, self._trial.drawn[start], offer)
        return path

    def last_fault(self, path: Path) -> Fault:
        failing = [case for case, failed in reversed(path) if failed]
        smallest = min(failing, key=lambda case: len(case.payload), default=self._first.case)
        return self._faults[smallest.payload] or self._first
