"""What the gradebook knows that helps to read a download's names. Each part is read if asked."""

from collections import defaultdict
from contextlib import suppress
from functools import cached_property

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.handouts import exercise_of
from grader.classroom.intake.enrolment import known_people
from grader.classroom.intake.layouts import blackboard_stem
from grader.classroom.intake.matching import Person, usernames
from grader.classroom.intake.owners import File
from grader.core.errors import UserError
from grader.grading.notebook import parse_notebook


class BookHints:
    def __init__(self, book: Gradebook) -> None:
        self._book = book

    def is_learner(self, name: str) -> bool:
        return not self._names.isdisjoint(usernames(Person(name, "", set())))

    def is_canvas_id(self, number: str) -> bool:
        return any(("canvas", number) in person.aliases for person in self._people.values())

    def is_blackboard_title(self, title: str) -> bool:
        return title in self._titles

    def text_of(self, file: File) -> str:
        return self._book.file(file.sha256).decode(errors="replace") if file.sha256 else ""

    def exercise_of(self, file: File) -> str | None:
        with suppress(UserError, OSError):
            if file.sha256 and file.kind in ("notebook", "script"):
                notebook = parse_notebook(self._book.file(file.sha256), file.path)
                return exercise_of(self._book.course, notebook, file.path).id
        return None

    @cached_property
    def _people(self) -> dict[int, Person]:
        return known_people(self._book)

    @cached_property
    def _names(self) -> set[str]:
        return {n for p in self._people.values() for n in (*usernames(p), p.name.casefold()) if n}

    @cached_property
    def _titles(self) -> set[str]:
        """Those that two learners had, since one learner's may have been cut wrongly."""
        senders = defaultdict(set)
        for submission in self._book.downloaded():
            if submission.clock == "wall" and (stem := blackboard_stem(submission.path)):
                login = self._people[submission.student_id].alias("login")
                senders[stem.removesuffix(login)].add(submission.student_id)
        return {title for title, who in senders.items() if len(who) > 1}
