"""Which of the files that a learner sent together are graded, and why the others are not."""

import re

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.handouts import is_untouched
from grader.classroom.intake.owners import GRADABLE, Owned

MAX_FILES_EACH = 100
REASONS = {
    "clutter": "It is a hidden, system or checkpoint file.",
    "receipt": "It is Blackboard's receipt.",
    "folder": "The folder is empty.",
    "other": "It is not a notebook or a .py file.",
}


class Chooser:
    def __init__(self, book: Gradebook) -> None:
        self._book = book
        names = "|".join(f for exercise in book.course.exercises for f in exercise.functions)
        self._defines_an_answer = re.compile(rf"\b(def +({names})\b|({names}) *=)".encode())

    def choose(self, sent: list[Owned]) -> tuple[list[Owned], list[tuple[Owned, str]]]:
        """Work that holds no notebook at all is kept as one file with that problem."""
        gradable = [owned for owned in sent if owned.file.kind in GRADABLE]
        reasons = {
            o: o.file.problem or REASONS[o.file.kind] for o in sent if o.file.kind in REASONS
        }
        if len(gradable) > 1:
            extras = {owned: why for owned in gradable if (why := self._why_extra(owned))}
            if len(extras) < len(gradable):
                reasons |= extras
        chosen = [owned for owned in gradable if owned not in reasons]
        too_many = f"The learner sent more than {MAX_FILES_EACH} files to grade."
        reasons |= dict.fromkeys(chosen[MAX_FILES_EACH:], too_many)
        stand_ins = [
            o for kind in ("other", "receipt", "clutter") for o in sent if o.file.kind == kind
        ]
        if not chosen and stand_ins:
            first = stand_ins[0]
            del reasons[first]
            problem = first.file.problem or "No notebook was handed in. Submit the .ipynb file."
            chosen = [first._replace(file=first.file._replace(sha256=None, problem=problem))]
        return chosen[:MAX_FILES_EACH], list(reasons.items())

    def _why_extra(self, owned: Owned) -> str | None:
        if not owned.file.sha256:
            return None
        data = self._book.file(owned.file.sha256)
        if owned.file.kind == "script" and not self._defines_an_answer.search(data):
            return "It is a .py file that defines none of the course's functions."
        # A learner who zips the whole kit has not given up on its other exercises.
        if is_untouched(self._book.course, data, owned.path):
            return "It is an untouched handout."
        return None
