"""The gradebook: every command that takes a class's DIR goes through here."""

import hashlib
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

from msgspec.structs import asdict
from sqlalchemy import (
    ColumnElement,
    bindparam,
    func,
    insert,
    select,
    tuple_,
    union,
    update,
)

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.database import Database
from grader.classroom.gradebook.folder import FILENAME, course_of, prepare
from grader.classroom.gradebook.handouts import is_unanswered
from grader.classroom.gradebook.records import (
    REFUSED,
    Override,
    Rules,
    Student,
    Submission,
    rescaled,
)
from grader.classroom.gradebook.versions import Versions
from grader.core.course import Course
from grader.core.errors import UserError
from grader.core.result import Result

MAX_COMMENT_CHARACTERS = 10_000

_column = tables.submissions.c
_WORK = tables.submissions, tables.overrides
_KEEP_FILE = insert(tables.files).prefix_with("OR IGNORE")
_KEEP_RESULT = insert(tables.results).prefix_with("OR REPLACE")
_FILE = select(tables.files.c.data).where(tables.files.c.sha256 == bindparam("sha256"))
_RESULTS = select(tables.results).where(
    tables.results.c.submission_id.in_(bindparam("ids", expanding=True))
)
_AMEND = update(tables.submissions).where(_column.id == bindparam("which"))
_RECORD = _AMEND.where(
    _column.requested.is_not_distinct_from(bindparam("graded_as")),
    _column.version.is_distinct_from(bindparam("graded_by")) | (_column.status == "error"),
)


class Gradebook(Database):
    """Safe to share between threads, and to open in several processes."""

    def __init__(self, folder: Path, course: Course) -> None:
        super().__init__(folder / FILENAME)
        self.folder, self.course = folder, course
        self._judge_zeros()

    @classmethod
    def open(cls, folder: Path, course_folder: Path | None = None, *, create: bool = False) -> Self:
        if not create and not (folder / FILENAME).is_file():
            raise UserError(f"{folder} holds no gradebook. `grade bulk --out DIR` makes one.")
        course = course_of(folder, course_folder)
        if create:
            prepare(folder, course)
        return cls(folder, course)

    def students(self, **equal: object) -> list[Student]:
        found = self._rows(Student, tables.students, **equal)
        return sorted(found, key=lambda student: (student.key.casefold(), student.key))

    def active_students(self) -> set[int]:
        """The ids of those who have a submission or an override."""
        with self.read() as connection:
            return set(connection.scalars(union(*(select(t.c.student_id) for t in _WORK))))

    def add_student(self, key: str, name: str = "", *, on_roster: bool = False) -> Student:
        """The student with this key, who is added if new."""
        with self.write() as connection:
            values = {"key": key, "name": name, "on_roster": on_roster}
            connection.execute(insert(tables.students).prefix_with("OR IGNORE"), values)
            return self.students(key=key)[0]

    def add_submission(
        self,
        student_id: int,
        filename: str,
        data: bytes,
        exercise: str | None = None,
        *,
        arrived_at: float | None = None,
    ) -> Submission:
        """Keep a new attempt, as pending."""
        exercise = self.course.exercise(exercise).id if exercise else None
        values = {
            "student_id": student_id,
            "filename": filename,
            "source": "",
            "path": filename,
            "arrived_at": time.time() if arrived_at is None else arrived_at,
            "clock": "utc",
            "rank": 0,
            "marked_late": False,
            "lms_id": "",
            "status": "pending",
            "requested": exercise,
            "exercise": exercise,
        }
        with self.write() as connection:
            values["sha256"] = self.keep_file(data)
            added = connection.execute(insert(tables.submissions), values)
            return self.submissions(id=added.lastrowid)[0]

    def keep_file(self, data: bytes) -> str:
        sha256 = hashlib.sha256(data).hexdigest()
        with self.write() as connection:
            connection.execute(_KEEP_FILE, {"sha256": sha256, "data": data})
        return sha256

    def submissions(self, **equal: object) -> list[Submission]:
        """In the order stored. Filter by any field: `submissions(student_id=3)`."""
        return self._rows(Submission, tables.submissions, **equal)

    def downloaded(self) -> list[Submission]:
        """Those that came in a folder or a zip, and not through the site."""
        return self._where(_column.source != "")

    def latest(self, count: int) -> list[Submission]:
        """About so many of the last stored, the newest first."""
        return self._where(_column.id > select(func.max(_column.id) - count).scalar_subquery())[
            ::-1
        ]

    def amend(self, submission: Submission, **changes: object) -> None:
        """Change these fields, both in the gradebook and in `submission`."""
        with self.write() as connection:
            connection.execute(_AMEND, {"which": submission.id, **changes})
        for name, value in changes.items():
            setattr(submission, name, value)

    def data(self, submission: Submission) -> bytes:
        return self.file(submission.sha256)

    def file(self, sha256: str) -> bytes:
        with self.read() as connection:
            return bytes(connection.execute(_FILE, {"sha256": sha256}).scalar_one())

    def pending(self, versions: Versions) -> list[Submission]:
        """What is ungraded, failed through the grader's fault, or was graded by other checks."""
        current = [(e.id, versions.of(e.id)) for e in self.course.exercises]
        # Most are plainly current, and need not be read.
        is_current = tuple_(_column.exercise, _column.version).in_(current)
        doubtful = self._where(is_current.is_not(True) | (_column.status == "error"))
        return list(filter(versions.is_due, doubtful))

    def record(self, submission: Submission, result: Result, versions: Versions) -> bool:
        """Store a result, unless this version of the checks has given one already."""
        version = versions.of(result.exercise)
        values = {
            "which": submission.id,
            "graded_as": submission.requested,
            "graded_by": version,
            "exercise": result.exercise or submission.exercise,
            "status": result.status,
            "score": result.score,
            "max_score": result.max_score,
            "version": version,
            "graded_at": time.time(),
            "is_blank": result.score == 0 and self._is_blank(submission, result.exercise),
        }
        with self.write() as connection:
            if not connection.execute(_RECORD, values).rowcount:
                return False
            stored = {"submission_id": submission.id, "json": result.to_json()}
            connection.execute(_KEEP_RESULT, stored)
        return True

    def result(self, submission_id: int) -> Result | None:
        return dict(self.results([submission_id])).get(submission_id)

    def results(self, submission_ids: Iterable[int]) -> Iterator[tuple[int, Result]]:
        return ((each, Result.from_json(json)) for each, json in self.results_json(submission_ids))

    def results_json(self, submission_ids: Iterable[int]) -> Iterator[tuple[int, bytes]]:
        """Those that there are, in the order asked for, a few in memory at a time."""
        ids = list(submission_ids)
        for batch in (ids[start : start + 200] for start in range(0, len(ids), 200)):
            with self.read() as connection:
                found = {row[0]: row[1] for row in connection.execute(_RESULTS, {"ids": batch})}
            yield from ((each, found[each]) for each in batch if each in found)

    def mark_stale(self, **equal: object) -> None:
        """Have these submissions graded again. Their scores stand until then."""
        stale = update(tables.submissions).filter_by(**equal)
        with self.write() as connection:
            connection.execute(stale.where(_column.version != REFUSED).values(version=None))

    def rules(self) -> dict[str, Rules]:
        """For each exercise that has been given any."""
        return dict(self._rows(lambda exercise, *rest: (exercise, Rules(*rest)), tables.rules))

    def set_rules(self, exercise: str, rules: Rules) -> None:
        if not (0 <= rules.penalty <= 100 and 0 <= rules.max_penalty <= 100):
            raise UserError("A late penalty is a percentage, from 0 to 100.")
        self._put(tables.rules, {"exercise": self.course.exercise(exercise).id}, asdict(rules))

    def extensions(self, **equal: object) -> dict[tuple[int, str], float]:
        """The personal deadline of each (student id, exercise) that has one."""
        return dict(self._rows(lambda *row: (row[:2], row[2]), tables.extensions, **equal))

    def set_extension(self, student_id: int, exercise: str, due: float | None) -> None:
        """`None` takes the extension away."""
        key = {"student_id": student_id, "exercise": self.course.exercise(exercise).id}
        self._put(tables.extensions, key, None if due is None else {"due": due})

    def overrides(self, **equal: object) -> dict[tuple[int, str], Override]:
        """Each is out of its exercise's present points."""
        points = {exercise.id: exercise.points for exercise in self.course.exercises}
        rows = self._rows(lambda *row: row, tables.overrides, **equal)
        return {
            (who, exercise): Override(rescaled(score, out_of, points.get(exercise)), comment, made)
            for who, exercise, score, comment, made, out_of in rows
        }

    def set_override(
        self, student_id: int, exercise: str, score: float | None, comment: str = ""
    ) -> None:
        """`None` takes the override away. The learner sees the comment."""
        found = self.course.exercise(exercise)
        if score is not None and not 0 <= score <= found.points:
            raise UserError(f"A score for {found.id} must be from 0 to {found.points:g}.")
        if len(comment) > MAX_COMMENT_CHARACTERS:
            raise UserError(f"A comment can have {MAX_COMMENT_CHARACTERS:,} characters at most.")
        key = {"student_id": student_id, "exercise": found.id}
        values = {
            "score": score,
            "comment": comment,
            "made_at": time.time(),
            "max_score": found.points,
        }
        self._put(tables.overrides, key, None if score is None else values)

    def _where(self, condition: ColumnElement[bool]) -> list[Submission]:
        query = select(tables.submissions).where(condition).order_by(_column.id)
        with self.read() as connection:
            return [Submission(*row) for row in connection.execute(query)]

    def _is_blank(self, submission: Submission, exercise: str | None) -> bool:
        return is_unanswered(self.course, exercise, self.data(submission), submission.filename)

    def _judge_zeros(self) -> None:
        """A migration has no course, so it leaves `is_blank` to be filled in here."""
        if zeros := self.submissions(score=0, is_blank=None):
            verdicts = [self._is_blank(zero, zero.exercise) for zero in zeros]
            with self.write():
                for zero, is_blank in zip(zeros, verdicts):
                    self.amend(zero, is_blank=is_blank)
