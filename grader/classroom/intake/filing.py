"""Turning a download's files into submissions, each of them once."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, update

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.listing import Listed
from grader.classroom.gradebook.records import REFUSED, Submission
from grader.classroom.gradebook.strays import is_few
from grader.classroom.intake.layouts import folder_of
from grader.classroom.intake.owners import Owned
from grader.classroom.intake.transfers import transfer
from grader.core.result import Result

_CHANGE = update(tables.submissions).where(tables.submissions.c.id == bindparam("which"))
_UNGRADED = {
    "status": "pending",
    **dict.fromkeys(["score", "max_score", "version", "is_blank", "is_misplaced"]),
}


class Work(NamedTuple):
    student_id: int
    owned: Owned
    # In the LMS's local time.
    time: float | None
    rank: int
    batch: int


def file_work(book: Gradebook, work: list[Work], source: str, exercise: str | None) -> list[Listed]:
    with book.write() as connection:
        nothing, now = book.keep_file(b""), time.time()
        before = book.downloaded()
        _reclaim(book, before, work, source)
        copies = list(_copies(connection, before, work))
        earned = _earned([copy for found in copies for copy in found], before, work)
        listing, ids = [], dict[tuple[int, str, str | None], int]()
        for item, found in zip(work, copies):
            file = item.owned.file
            key = (item.student_id, item.owned.path, file.sha256)
            if key not in ids:
                if same := _same_attempt(found, exercise, earned):
                    ids[key] = same.id
                    _refresh(connection, same, item, exercise, earned)
                    for other in found if exercise else ():
                        is_slip = other.exercise != exercise and _reading(other) not in earned
                        if is_slip and other is not same:
                            _forget(connection, other)
                else:
                    row = _row(item, file.sha256 or nothing, source, now, exercise)
                    ids[key] = connection.execute(insert(tables.submissions), row).lastrowid
                if file.sha256 is None:
                    _refuse(connection, ids[key], item, exercise)
            listing.append(Listed(file.path, item.student_id, ids[key], batch=item.batch))
    return listing


def _reclaim(book: Gradebook, before: list[Submission], work: list[Work], source: str) -> None:
    """A file that is stored as another learner's moves, with all they had under its folder."""
    # A file that could not be had is known only by where it came from.
    owners = {(w.owned.path, w.owned.file.sha256 or source): w.student_id for w in work}
    # A download that was once taken for a learner had its own name in every path.
    wrapped = {(w.owned.file.path, w.owned.file.sha256 or source): w for w in work}
    takers, moves = {}, []
    for stored in before:
        key = stored.path, stored.source if stored.version == REFUSED else stored.sha256
        if key in owners:
            if owners[key] != stored.student_id:
                takers[stored.student_id, folder_of(stored.path)] = owners[key]
        elif key in wrapped and wrapped[key].student_id != stored.student_id:
            book.amend(stored, path=wrapped[key].owned.path)
            moves.append((stored, wrapped[key].student_id))
    for stored in before if takers else ():
        if taker := takers.get((stored.student_id, folder_of(stored.path))):
            moves.append((stored, taker))
    transfer(book, moves)


def _copies(
    connection: Connection, before: list[Submission], work: list[Work]
) -> Iterator[list[Submission]]:
    """For each file, the submissions that hold it already."""
    by_place, by_number = defaultdict(list), defaultdict(list)
    for submission in before:
        by_place[submission.student_id, submission.path].append(submission)
        if submission.lms_id and submission.clock == "wall":
            by_number[submission.student_id, submission.lms_id].append(submission)
    present = {(item.student_id, item.owned.path, item.owned.file.sha256) for item in work}
    for item in work:
        place, sha256 = (item.student_id, item.owned.path), item.owned.file.sha256
        refused = [s for s in by_place[place] if s.version == REFUSED]
        if sha256 is None:
            yield refused
            continue
        for submission in refused if (*place, None) not in present else ():
            by_place[place].remove(submission)
            _forget(connection, submission)
        # Under an LMS's name, a file that was replaced and is now back must replace in its turn.
        gone = [s for s in by_place[place] if (*place, s.sha256) not in present]
        replacements = gone if item.time is not None or item.rank else []
        # Moodle keeps only the present files, so one of any name may have replaced it.
        replacements += [
            s
            for s in by_number.get((item.student_id, item.owned.label.value), ())
            if s.arrived_at < (item.time or 0) and (s.student_id, s.path, s.sha256) not in present
        ]
        yield [
            copy
            for copy in by_place[place]
            if copy.sha256 == sha256
            and not any(s.id > copy.id and s.exercise == copy.exercise for s in replacements)
        ]


def _earned(
    copies: list[Submission], before: list[Submission], work: list[Work]
) -> set[str | None]:
    """The exercises whose earlier readings of these files were no slip."""
    named = Counter(copy.requested for copy in copies if copy.requested)
    scored = Counter(copy.requested for copy in copies if copy.score)
    rightly_named = {e for e, count in named.items() if not is_few(scored[e], count)}
    # A folder that grows through the term holds most learners' earlier work beside the new.
    read = Counter(_reading(copy) for copy in copies if not copy.requested)
    learners = len({item.student_id for item in work})
    grown = {e for e, n in read.items() if e and learners / 2 < n < len(work)}
    # A file that counted in its own exercise's download may be sent again with another's.
    ids = {copy.id for copy in copies}
    elsewhere = {s.exercise for s in before if s.id not in ids and not s.is_misplaced}
    settled = {copy.exercise for copy in copies if copy.score and not copy.is_misplaced}
    return {*rightly_named, *grown, *(settled & elsewhere)}


def _reading(copy: Submission) -> str | None:
    return copy.requested or (copy.exercise if copy.status == "graded" else None)


def _same_attempt(
    copies: list[Submission], exercise: str | None, earned: set[str | None]
) -> Submission | None:
    """One notebook may be graded for two exercises in turn, and is then two submissions."""
    same = [s for s in copies if exercise in (s.requested, s.exercise)]
    reusable = [s for s in copies if exercise is None or _reading(s) not in earned]
    return next(iter(same + reusable), None)


def _refresh(
    connection: Connection,
    old: Submission,
    item: Work,
    exercise: str | None,
    earned: set[str | None],
) -> None:
    changes: dict[str, Any] = {}
    is_settled = old.status == "graded" and old.exercise == exercise
    if old.requested != exercise and not is_settled and (exercise or old.requested not in earned):
        changes |= {"requested": exercise, "exercise": exercise, **_UNGRADED}
    if item.time is not None and old.clock == "none":
        changes |= {"arrived_at": item.time, "clock": "wall"}
    if item.rank != old.rank:
        changes["rank"] = item.rank
    if changes:
        connection.execute(_CHANGE, {"which": old.id, **changes})


def _row(item: Work, sha256: str, source: str, now: float, exercise: str | None) -> dict[str, Any]:
    label, path = item.owned.label, item.owned.path
    return {
        "student_id": item.student_id,
        "sha256": sha256,
        "filename": path.rpartition("/")[2] if "/" in path else label.filename or path,
        "source": source,
        "path": path,
        "arrived_at": now if item.time is None else item.time,
        "clock": "none" if item.time is None else "wall",
        "rank": item.rank,
        "marked_late": label.is_late,
        "lms_id": label.value if label.kind == "moodle" else "",
        "requested": exercise,
        "exercise": exercise,
        **_UNGRADED,
    }


def _refuse(connection: Connection, submission_id: int, item: Work, exercise: str | None) -> None:
    file = item.owned.file
    status: Any = "error" if file.is_our_fault else "unreadable"
    result = Result(exercise=exercise, status=status, message=file.problem)
    connection.execute(_CHANGE, {"which": submission_id, "status": status, "version": REFUSED})
    stored = {"submission_id": submission_id, "json": result.to_json()}
    connection.execute(insert(tables.results).prefix_with("OR REPLACE"), stored)


def _forget(connection: Connection, replaced: Submission) -> None:
    """Another reading of the same file takes its place."""
    connection.execute(delete(tables.results).filter_by(submission_id=replaced.id))
    connection.execute(delete(tables.submissions).filter_by(id=replaced.id))
