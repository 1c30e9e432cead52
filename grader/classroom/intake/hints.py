"""What the gradebook knows that helps to read a download's names. Each part is read if asked."""

from collections import defaultdict
from functools import cached_property

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.intake.enrolment import known_people
from grader.classroom.intake.layouts import blackboard_stem
from grader.classroom.intake.matching import Person, usernames
from grader.classroom.intake.owners import File


class BookHints:
    def __init__(self, book: Gradebook) -> None:
        self._book = book

    def is_learner(self, name: str) -> bool:
        return not self._names.isdisjoint(usernames(Person(name, "", set())))

    def is_blackboard_title(self, title: str) -> bool:
        return title in self._titles

    def text_of(self, file: File) -> str:
        return self._book.file(file.sha256).decode(errors="replace") if file.sha256 else ""

    def is_exercise(self, name: str) -> bool:
        return any(exercise.id == name.lower() for exercise in self._book.course.exercises)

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
