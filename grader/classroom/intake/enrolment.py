"""Finding the people of a roster or a download in the gradebook, and adding the new ones."""

from collections import Counter
from collections.abc import Callable, Collection
from itertools import count
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.records import Student
from grader.classroom.intake.corrections import follow_ids, release_folders
from grader.classroom.intake.layouts import stored_label
from grader.classroom.intake.lms_sheets import store_sheet
from grader.classroom.intake.matching import LMS_IDS, Person, match, without_folders
from grader.classroom.intake.roster import people_in
from grader.classroom.intake.sheets import read_sheet
from grader.classroom.intake.transfers import merge, transfer


class Enrolled(NamedTuple):
    row: Person
    student: Student


def known_people(book: Gradebook) -> dict[int, Person]:
    """By student id."""
    with book.read() as connection:
        people = {s.id: Person(s.key, s.name, set()) for s in book.students()}
        for kind, value, student_id in connection.execute(select(tables.aliases)):
            people[student_id].aliases.add((kind, value))
    return people


def enrol_from(book: Gradebook, path: Path, warn: Callable[[str], None]) -> list[Enrolled]:
    """Put a roster's people on the class's, in its order."""
    sheet = read_sheet(path, warn)
    roster = people_in(sheet, path)
    with book.write():
        store_sheet(book, sheet)
        return list(map(Enrolled, roster, _enrol(book, roster, "folder" in sheet.columns)))


def _enrol(book: Gradebook, roster: list[Person], has_folders: bool) -> list[Student]:
    """Work that came in under another name becomes theirs."""
    with book.write() as connection:
        names = Counter(person.name for person in roster if person.name)
        shared = {name for name, rows in names.items() if rows > 1}
        _part_namesakes(book, connection, shared)
        known = known_people(book)
        enrolled = {s.id: known[s.id] for s in book.students(on_roster=True)}
        others = {i: person for i, person in known.items() if i not in enrolled}
        found = _recognised(roster, enrolled)
        whole = [
            Person(p.key, p.name, p.aliases | (known[found[at]].aliases if at in found else set()))
            for at, p in enumerate(roster)
        ]
        # A namesake of somebody whose work is already here is not that person.
        senders = select(tables.submissions.c.student_id).where(tables.submissions.c.source != "")
        busy = set(connection.scalars(senders.distinct())) if others else set()

        def is_free(at: int, stray: int) -> bool:
            # Either namesake may have had that number in another Moodle assignment.
            is_either = roster[at].name in shared and others[stray].alias("moodle")
            return found.get(at) not in busy and not is_either

        adopted: dict[int, int] = {}
        # One learner may have come in under several names, as from several Moodle assignments.
        while others and (strays := _one_each(match(whole, others, is_free))):
            for at, stray in strays.items():
                whole[at].aliases |= others.pop(stray).aliases
                if at in found:
                    merge(connection, stray, found[at])
                    del known[stray]
                else:
                    found[at] = adopted[at] = stray
                busy.add(found[at])
        keys = {person.key for person in known.values()}
        for at, person in enumerate(roster):
            if at not in found:
                found[at] = _add(connection, person, keys, on_roster=True)
                continue
            was = known[found[at]]
            key = person.key if at in adopted or person.alias("key") else was.key
            if at in adopted or key != was.key or person.name not in ("", was.name):
                keys.discard(was.key)
                values = {"key": _unused(key, keys), "name": person.name or was.name}
                student = update(tables.students).where(tables.students.c.id == found[at])
                connection.execute(student.values(**values, on_roster=True))
        rows, held = {found[at]: person for at, person in enumerate(roster)}, known_people(book)
        _remember(connection, roster, found, known, replace=True)
        follow_ids(book, rows, held)
        if has_folders:
            release_folders(book, rows, known_people(book))
        students = {student.id: student for student in book.students()}
    return [students[found[at]] for at in range(len(roster))]


def admit(book: Gradebook, people: list[Person], not_by_name: Collection[int] = ()) -> list[int]:
    """The student id of each of one download's learners."""
    with book.write() as connection:
        known = known_people(book)
        found = match(people, known, lambda at, student_id: student_id not in not_by_name)
        keys = {person.key for person in known.values()}
        for at, person in enumerate(people):
            if at not in found:
                found[at] = _add(connection, person, keys, on_roster=False)
        _remember(connection, people, found, known, replace=False)
    return [found[at] for at in range(len(people))]


def _recognised(roster: list[Person], enrolled: dict[int, Person]) -> dict[int, int]:
    """A folder or an LMS's number may have moved from one row to another, so it counts last."""
    bare = {i: without_folders(person) for i, person in enrolled.items()}
    rows = list(map(without_folders, roster))
    claims = match(rows, bare, lambda at, student_id: True)

    def is_weak(at: int) -> bool:
        return all(kind in LMS_IDS for kind, _ in rows[at].aliases & bare[claims[at]].aliases)

    found = _one_each({at: claims[at] for at in sorted(claims, key=is_weak)})
    taken = set(found.values())
    waiting = [at for at in range(len(roster)) if at not in found]
    rest = {i: person for i, person in enrolled.items() if i not in taken}
    late = _one_each(match([roster[at] for at in waiting], rest, lambda at, student_id: True))
    return found | {waiting[at]: student_id for at, student_id in late.items()}


def _part_namesakes(book: Gradebook, connection: Connection, shared: set[str]) -> None:
    """Moodle assignments that were joined by a name alone are parted once two learners have it."""
    known = known_people(book) if shared else {}
    keys = {person.key for person in known.values()}
    for student in book.students(on_roster=False):
        if student.name not in shared:
            continue
        labelled = [(s, stored_label(s)) for s in book.submissions(student_id=student.id)]
        numbers = {s.lms_id: label for s, label in labelled if s.lms_id and label}
        for number, label in list(numbers.items())[1:]:
            apart = _add(connection, Person(label.key, label.name, set()), keys, on_roster=False)
            alias = update(tables.aliases).filter_by(kind="moodle", value=number)
            connection.execute(alias.values(student_id=apart))
            transfer(book, [(s, apart) for s, _ in labelled if s.lms_id == number])


def _one_each(found: dict[int, int]) -> dict[int, int]:
    """Two rows of a roster are two people, so only the first keeps a match that they share."""
    first = {student_id: at for at, student_id in reversed(found.items())}
    return {at: student_id for student_id, at in first.items()}


def _add(connection: Connection, person: Person, keys: set[str], *, on_roster: bool) -> int:
    values = {"key": _unused(person.key, keys), "name": person.name, "on_roster": on_roster}
    return connection.execute(insert(tables.students), values).lastrowid


def _unused(key: str, keys: set[str]) -> str:
    if key in keys:
        key = next(numbered for n in count(2) if (numbered := f"{key} ({n})") not in keys)
    keys.add(key)
    return key


def _remember(
    connection: Connection,
    people: list[Person],
    ids: dict[int, int],
    known: dict[int, Person],
    *,
    replace: bool,
) -> None:
    """With `replace`, a corrected email address or student number takes the old one's place."""
    rows = [
        {"kind": kind, "value": value, "student_id": ids[at]}
        for at, person in enumerate(people)
        for kind, value in person.aliases - (known[ids[at]].aliases if ids[at] in known else set())
    ]
    for row in rows:
        if replace and row["student_id"] in known and row["kind"] not in ("moodle", "folder"):
            old = delete(tables.aliases).filter_by(kind=row["kind"], student_id=row["student_id"])
            connection.execute(old)
    if rows:
        connection.execute(insert(tables.aliases).prefix_with("OR REPLACE"), rows)
