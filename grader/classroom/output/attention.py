"""What the instructor should look at before releasing grades."""

from collections import defaultdict
from typing import NamedTuple

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.listing import last_listing
from grader.classroom.gradebook.records import Submission
from grader.classroom.gradebook.scoring import Grade
from grader.classroom.gradebook.strays import rare_exercises
from grader.feedback.wording import points

# Topic -> what it means and what to do, the most pressing first.
_ADVICE = {
    "The grader failed": "These have no score, and never a zero. The site tries them again by "
    "itself, and `grade bulk` whenever it runs.",
    "Not graded yet": "They have no score until they are graded.",
    "Could not be read": "These have no score. Ask for the notebook, or use `grade override`.",
    "Not on the roster": "Put the name of their folder, or their LMS id, in their row of the "
    "roster and pass it as `--roster`: their work then moves to that row.",
    "Another exercise than the rest": "Perhaps the wrong notebook, which is graded as what it is. "
    "An exercise with few learners and no deadline goes to an LMS only if you choose it.",
    "One name, several learners": "They are kept apart. If two are one person, a roster with "
    "their ids joins them.",
    "A newer file could not be read": "An earlier attempt counts instead.",
    "A newer file has no answer": "It is an untouched handout, or another exercise's notebook. "
    "An earlier attempt counts instead.",
    "Sent with another exercise": "The attempt that was handed in for this exercise counts "
    "instead. To count one of these, use `grade override`.",
    "Several files at once": "Nothing says which is the last, so the best one counts.",
    "Order unknown": "A file with no date may be older than the dated work, so the better counts.",
    "Late by an unknown time": "Canvas says only that these are late. They count as one day "
    "late, or as on time with an extension.",
    "Time of arrival unknown": "The download gives no times, so these count as on time.",
    "Overridden, then sent again": "The override still stands.",
    "Scored zero": "Some are slips, such as a misspelt name or the wrong notebook.",
    "Nothing handed in": "These are blank in an export, unless you pass `--zeros`.",
}


class Item(NamedTuple):
    student: str
    exercise: str
    detail: str = ""


class Topic(NamedTuple):
    title: str
    advice: str
    entries: list[Item]


def attention(book: Gradebook, grades: list[Grade]) -> list[Topic]:
    found: dict[str, list[Item]] = defaultdict(list)
    scoreless = [g.counted.id for g in grades if g.counted and not g.counted.score]
    messages = {submission_id: result.message for submission_id, result in book.results(scoreless)}
    downloaded = {listed.submission_id for listed in last_listing(book)}
    rare = rare_exercises(a for grade in grades for a in grade.attempts if a.id in downloaded)
    for grade in grades:
        message = messages.get(grade.counted.id, "") if grade.counted else ""
        topics = _topics(grade, message)
        if grade.counted and (
            grade.is_stray or (grade.exercise in rare and grade.counted.id in downloaded)
        ):
            topics.append(("Another exercise than the rest", grade.counted.path))
        if grade.score == 0:
            topics.append(("Scored zero", _why_zero(grade, message)))
        for title, detail in topics:
            found[title].append(Item(grade.student.label, grade.exercise, detail))
    students = book.students()
    has_roster = any(student.on_roster for student in students)
    by_name = defaultdict(list)
    for student in students:
        by_name[student.name.casefold()].append(student)
        if has_roster and not student.on_roster:
            found["Not on the roster"].append(Item(student.label, ""))
    for name, namesakes in by_name.items():
        if name and len(namesakes) > 1 and not all(student.on_roster for student in namesakes):
            found["One name, several learners"] += [Item(s.label, "") for s in namesakes]
    return [Topic(title, advice, found[title]) for title, advice in _ADVICE.items() if found[title]]


def _why_zero(grade: Grade, message: str) -> str:
    if grade.override:
        return "By your override."
    if grade.counted and grade.counted.score:
        return "By the late penalty."
    return message or "No check earned a point."


def _differing(attempts: list[Submission], grade: Grade) -> str:
    """Their names and scores, unless they all score the same."""
    scores = [(a.filename, a.score_of(grade.max_score)) for a in attempts if a.score is not None]
    if len({score for _, score in scores}) < 2:
        return ""
    return ", ".join(f"{name}: {points(score)}" for name, score in scores)


def _topics(grade: Grade, message: str) -> list[tuple[str, str]]:
    counted, last = grade.counted, grade.attempts[-1] if grade.attempts else None
    if counted is None or last is None:
        return [] if grade.override else [("Nothing handed in", "")]
    if grade.override:
        is_newer = last.arrived_at > grade.override.made_at
        return [("Overridden, then sent again", last.path)] if is_newer else []
    titles = {
        "error": "The grader failed",
        "pending": "Not graded yet",
        "unreadable": "Could not be read",
    }
    if grade.status in titles:
        return [(titles[grade.status], f"{counted.filename}: {message}")]
    topics = []
    beside = [
        attempt
        for attempt in grade.attempts
        if (attempt.arrived_at, attempt.rank) == (counted.arrived_at, counted.rank)
    ]
    if scores := _differing(beside, grade):
        topics.append(("Several files at once", scores))
    if last.clock == "none" and last.score is not None and not (last.is_blank or last.is_misplaced):
        dated = [a for a in grade.attempts if a.clock != "none" and not a.is_misplaced][-1:]
        if dated and not last.lms_id and (scores := _differing([*dated, last], grade)):
            topics.append(("Order unknown", scores))
    if last.status == "unreadable" and last not in beside:
        topics.append(("A newer file could not be read", last.path))
    if last not in beside and last.is_blank:
        topics.append(("A newer file has no answer", last.path))
    topics += [
        (
            "Sent with another exercise",
            f"{attempt.path}: {points(attempt.score_of(grade.max_score))}",
        )
        for attempt in grade.attempts
        if attempt.is_misplaced and not counted.is_misplaced and attempt.score is not None
    ]
    if counted.clock == "none" and counted.marked_late:
        topics.append(("Late by an unknown time", f"Penalty: {points(grade.penalty)}%"))
    elif counted.clock == "none" and grade.due is not None and not counted.rank:
        topics.append(("Time of arrival unknown", ""))
    return topics
