"""The class report: one page that needs no other file and holds no script."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.scoring import Grade, expected, grades
from grader.classroom.output.attention import attention
from grader.classroom.output.listing import outcomes
from grader.classroom.output.moves import last_moves
from grader.core.result import Result
from grader.feedback.page import templates


@dataclass
class Summary:
    """How the class did in one exercise, by the attempts that count."""

    id: str
    title: str
    grades: list[Grade]
    # By the check's name and kind, in the order in which they run.
    checks: dict[tuple[str, str], Counter[str]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    mistakes: Counter[str] = field(default_factory=Counter)
    verdicts: Counter[str] = field(default_factory=Counter)
    bound: str = ""

    def __post_init__(self) -> None:
        self.scores = [grade.score for grade in self.grades if grade.score is not None]
        self.out_of = max(grade.max_score or 0 for grade in self.grades)
        self.statuses = Counter(grade.status for grade in self.grades)
        self.late = sum(grade.days_late > 0 for grade in self.grades)
        self.mean = statistics.fmean(self.scores) if self.scores else None
        self.median = statistics.median(self.scores) if self.scores else None
        # Tenths of the maximum. Full marks have the last bar to themselves.
        tenths = Counter(int(round(10 * s / (self.out_of or 1), 6)) for s in self.scores)
        self.bars = [(self.out_of * tenth / 10, tenths[tenth]) for tenth in range(11)]

    def add(self, result: Result) -> None:
        for check in result.checks:
            self.checks[check.name, check.kind][check.status] += 1
        self.mistakes.update({mistake.title for mistake in result.mistakes})
        if result.complexity:
            self.verdicts[result.complexity.verdict] += 1
            self.bound = result.complexity.bound.replace("^2", "²").replace("^3", "³")
        elif any(check.kind == "complexity" for check in result.checks):
            self.verdicts["unmeasured"] += 1


def render_report(book: Gradebook) -> str:
    with book.read():
        shown = expected(grades(book))
        files = outcomes(book, shown)
        return (
            templates("grader.classroom")
            .get_template("report.html")
            .render(
                course=book.course.title,
                learners=len(book.students()),
                summaries=_summaries(book, shown),
                topics=attention(book, shown),
                moves=last_moves(book),
                file_counts=Counter(file.outcome for file in files),
                other_files=[file for file in files if file.outcome != "graded"],
            )
        )


def _summaries(book: Gradebook, shown: list[Grade]) -> list[Summary]:
    by_exercise = defaultdict(list)
    for grade in shown:
        by_exercise[grade.exercise].append(grade)
    titles = {exercise.id: exercise.title for exercise in book.course.exercises}
    summaries = [
        Summary(exercise, titles.get(exercise, exercise), by_exercise[exercise])
        for exercise in dict.fromkeys([*titles, *by_exercise])
        if exercise and exercise in by_exercise
    ]
    for summary in summaries:
        counted = [
            g.counted.id for g in summary.grades if g.counted and g.counted.status == "graded"
        ]
        for _, result in book.results(counted):
            summary.add(result)
    return summaries
