"""How the class did in each exercise."""

import statistics
from collections import Counter, defaultdict
from dataclasses import InitVar, dataclass, field

import msgspec
from msgspec import Struct

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.scoring import Grade


class _Check(Struct, frozen=True, gc=False):
    name: str
    kind: str
    status: str


class _Mistake(Struct, frozen=True, gc=False):
    title: str


class _Complexity(Struct, frozen=True, gc=False):
    verdict: str
    bound: str


class _Outline(Struct, frozen=True, gc=False):
    """The part of a `Result` that is counted. It is quick to read, and many learners share one."""

    checks: tuple[_Check, ...] = ()
    mistakes: tuple[_Mistake, ...] = ()
    complexity: _Complexity | None = None


@dataclass
class Summary:
    """How the class did in one exercise, by the attempts that count."""

    id: str
    title: str
    grades: InitVar[list[Grade]]
    # By the check's name and kind, in the order in which they run.
    checks: dict[tuple[str, str], Counter[str]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    mistakes: Counter[str] = field(default_factory=Counter)
    verdicts: Counter[str] = field(default_factory=Counter)
    bound: str = ""

    def __post_init__(self, grades: list[Grade]) -> None:
        self.scores = [grade.score for grade in grades if grade.score is not None]
        self.out_of = max(grade.max_score or 0 for grade in grades)
        self.statuses = Counter(grade.status for grade in grades)
        self.late = sum(grade.days_late > 0 for grade in grades)
        self.mean = statistics.fmean(self.scores) if self.scores else None
        self.median = statistics.median(self.scores) if self.scores else None
        # Tenths of the maximum. Full marks have the last bar to themselves.
        tenths = Counter(int(round(10 * s / (self.out_of or 1), 6)) for s in self.scores)
        self.bars = [(self.out_of * tenth / 10, tenths[tenth]) for tenth in range(11)]

    def add(self, result: _Outline, learners: int) -> None:
        for check in result.checks:
            self.checks[check.name, check.kind][check.status] += learners
        self.mistakes.update({mistake.title: learners for mistake in result.mistakes})
        if result.complexity:
            self.verdicts[result.complexity.verdict] += learners
            self.bound = result.complexity.bound.replace("^2", "²").replace("^3", "³")
        elif any(check.kind == "complexity" for check in result.checks):
            self.verdicts["unmeasured"] += learners


def summaries(book: Gradebook, shown: list[Grade]) -> list[Summary]:
    by_exercise = defaultdict(list)
    for grade in shown:
        by_exercise[grade.exercise].append(grade)
    titles = {exercise.id: exercise.title for exercise in book.course.exercises}
    found = [
        Summary(exercise, titles.get(exercise, exercise), by_exercise[exercise])
        for exercise in dict.fromkeys([*titles, *by_exercise])
        if exercise and exercise in by_exercise
    ]
    for summary in found:
        counted = [
            g.counted.id
            for g in by_exercise[summary.id]
            if g.counted and g.counted.status == "graded"
        ]
        stored = (json for _, json in book.results_json(counted))
        for outline, learners in Counter(
            map(msgspec.json.Decoder(_Outline).decode, stored)
        ).items():
            summary.add(outline, learners)
    return found
