"""What a roster takes back from the learners that the gradebook had given it to."""

from collections import defaultdict

from sqlalchemy import delete, update

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.book import Gradebook
from grader.classroom.intake.layouts import folder_of, stored_label
from grader.classroom.intake.matching import (
    LMS_IDS,
    Person,
    match,
    names_agree,
    usernames,
    without_folders,
)
from grader.classroom.intake.transfers import transfer


def follow_ids(book: Gradebook, rows: dict[int, Person], known: dict[int, Person]) -> None:
    """Where a row has an id that another learner had, what came under it goes to that row.

    A folder's name may be another learner's in another download, so its work waits for a rerun.
    """
    holders = {alias: holder for holder, person in known.items() for alias in person.aliases}
    taken = [
        (alias, holders[alias], taker)
        for taker, row in rows.items()
        for alias in sorted(row.aliases)
        if holders.get(alias, taker) != taker
    ]
    named = {alias for row in rows.values() for alias in row.aliases}
    moves = []
    with book.write() as connection:
        for (kind, value), holder, taker in taken:
            for submission in book.submissions(student_id=holder) if kind in LMS_IDS else ():
                label = stored_label(submission)
                if label and (label.kind, label.value) == (kind, value):
                    sender = Person(label.key, label.name, set())
                    if kind != "moodle" or names_agree(sender, rows[taker]):
                        moves.append((submission, taker))
            if kind in ("login", "email", "sis"):
                # A folder or a login that was matched by this id.
                same = usernames(Person(value, "", set()))
                for own, text in known[holder].aliases - named:
                    if own in ("folder", "login") and same & usernames(Person(text, "", set())):
                        theirs = update(tables.aliases).filter_by(kind=own, value=text)
                        connection.execute(theirs.values(student_id=taker))
        transfer(book, moves)


def release_folders(book: Gradebook, rows: dict[int, Person], known: dict[int, Person]) -> None:
    """Forget a folder that a row has given up, unless for one that holds other exercises."""
    named = {row.alias("folder") for row in rows.values()}
    dropped = [
        (student_id, folder)
        for student_id in rows.keys() & known.keys()
        for kind, folder in known[student_id].aliases
        if kind == "folder" and folder not in named
        if not _fits(folder, without_folders(known[student_id]))
    ]
    exercises = defaultdict(set)
    for submission in book.downloaded() if dropped else ():
        exercises[folder_of(submission.path)].add(submission.exercise)
    with book.write() as connection:
        for student_id, folder in dropped:
            new = rows[student_id].alias("folder")
            if not new or exercises[new] & exercises[folder]:
                connection.execute(delete(tables.aliases).filter_by(kind="folder", value=folder))


def _fits(folder: str, person: Person) -> bool:
    sender = Person(folder, "", {("folder", folder)})
    return bool(match([sender], {0: person}, lambda at, student_id: True))
