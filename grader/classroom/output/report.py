"""The class report: one page that needs no other file and holds no script."""

from collections import Counter
from typing import NamedTuple

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.scoring import Grade, expected, grades
from grader.classroom.output.attention import Topic, attention
from grader.classroom.output.moves import last_moves
from grader.classroom.output.outcomes import Outcome, outcomes
from grader.classroom.output.summaries import Summary, summaries
from grader.feedback.page import templates


class Survey(NamedTuple):
    """How a class stands at one moment."""

    grades: list[Grade]
    files: list[Outcome]
    topics: list[Topic]
    summaries: list[Summary]


def survey(book: Gradebook) -> Survey:
    with book.read():
        shown = expected(book, grades(book))
        return Survey(shown, outcomes(book, shown), attention(book, shown), summaries(book, shown))


def render_report(book: Gradebook, found: Survey) -> str:
    return (
        templates("grader.classroom")
        .get_template("report.html")
        .render(
            course=book.course.title,
            learners=len(book.students()),
            summaries=found.summaries,
            topics=found.topics,
            moves=last_moves(book),
            file_counts=Counter(file.outcome for file in found.files),
            other_files=[file for file in found.files if file.outcome != "graded"],
        )
    )
