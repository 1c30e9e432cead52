"""A feedback page for each student, made from their own rows and nothing else."""

import hashlib
from collections.abc import Collection
from itertools import groupby
from pathlib import Path

import msgspec
from markupsafe import Markup

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.folder import write_whole
from grader.classroom.gradebook.records import Override, Submission
from grader.classroom.gradebook.scoring import Grade
from grader.classroom.output.page_names import page_names
from grader.core.course import source_files
from grader.core.package import PACKAGE
from grader.feedback.page import templates

# Around each result on a page. A learner's own text is escaped, so it cannot pass for these.
_START, _END = "<!--result ", "<!--end-->"


class _Section(msgspec.Struct, gc=False):
    """All that a page says of one exercise, so that no other change has the page made again."""

    exercise: str
    title: str
    score: float | None
    max_score: float | None
    override: Override | None
    penalty: float
    # 0 unless it costs something.
    days_late: int
    counted: Submission | None
    attempts: int
    # The last attempt's name, if it could not be read and another counts.
    unread: str


def write_pages(book: Gradebook, grades: list[Grade], awaited: Collection[int] = ()) -> None:
    """Only those that would change are made again, and none for the `awaited` student ids."""
    folder = book.folder / "feedback"
    folder.mkdir(exist_ok=True)
    names = page_names(book.students())
    titles = {exercise.id: exercise.title for exercise in book.course.exercises}
    sources = [*source_files(PACKAGE / "feedback"), *source_files(PACKAGE / "classroom/templates")]
    look = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
    before = book.recall("pages", dict[str, str]) or {}
    now, changed = {}, {}
    for student, own in groupby(grades, lambda grade: grade.student):
        name = names[student.id]
        if student.id in awaited:
            now[name] = before.get(name, "")
            continue
        content = student.name or student.key, [_section(grade, titles) for grade in own]
        now[name] = _digest(look, content)
        if before.get(name) != now[name] or not (folder / name).is_file():
            changed[name] = content
    if not changed and before == now:
        return
    # Noted first, so that after a crash no page passes for current.
    book.remember("pages", before | dict.fromkeys(changed, ""))
    for name in before.keys() - now.keys():
        (folder / name).unlink(missing_ok=True)
    template = templates("grader.classroom").get_template("learner.html")
    with book.read():
        for name, (learner, sections) in changed.items():
            counted = [each.counted for each in sections if each.counted]
            results = _drawn_results(book, counted, folder / name, look)
            page = template.render(learner=learner, sections=sections, results=results)
            write_whole(folder / name, page.encode())
    book.remember("pages", now)


def _drawn_results(
    book: Gradebook, counted: list[Submission], page: Path, look: bytes
) -> dict[int, Markup]:
    """By submission id. Any that the old page has are reused, or each week would redo the term."""
    old = page.read_text("utf-8", "replace") if page.is_file() else ""
    pieces = (piece.partition(_END) for piece in old.split(_START)[1:])
    there = {html.partition("-->")[0]: _START + html + end for html, end, _ in pieces if end}
    stamps = {s.id: _digest(look, (s.id, s.graded_at)) for s in counted}
    drawn = {s.id: there[stamps[s.id]] for s in counted if s.graded_at and stamps[s.id] in there}
    draw = vars(templates("grader.classroom").get_template("result.html").module)["show_result"]
    for each, result in book.results(stamps.keys() - drawn.keys()):
        drawn[each] = f"{_START}{stamps[each]}-->{draw(result)}{_END}"
    return {each: Markup(html) for each, html in drawn.items()}


def _digest(look: bytes, content: object) -> str:
    return hashlib.sha256(look + msgspec.json.encode(content)).hexdigest()[:16]


def _section(grade: Grade, titles: dict[str, str]) -> _Section:
    newer = [last for last in grade.attempts[-1:] if last is not grade.counted]
    return _Section(
        grade.exercise,
        titles.get(grade.exercise, "Submission"),
        grade.score,
        grade.max_score,
        grade.override,
        grade.penalty,
        grade.days_late if grade.penalty else 0,
        grade.counted,
        len(grade.attempts),
        next((last.filename for last in newer if last.status == "unreadable"), ""),
    )
