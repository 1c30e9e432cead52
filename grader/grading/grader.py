"""The one way in to grading: a submission's bytes go in, and a result comes out."""

import os
import traceback
from collections.abc import Iterable
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from grader.core.course import Course, Exercise
from grader.core.errors import CourseError, GraderError, Unreadable, UserError
from grader.core.result import Result
from grader.core.wire import Program
from grader.grading.identify import identify
from grader.grading.notebook import Notebook, parse_notebook, read_file
from grader.grading.program import build_program, modules_to_preload, read_helpers
from grader.sandbox.launcher import Launcher
from grader.sandbox.policy import Policy, Report

if TYPE_CHECKING:
    from grader.grading.marking import Marking


class Grader:
    """Grades any number of submissions, one at a time. Use one for each thread or process.

    `secrets` are further paths that learners' code must not read, such as a gradebook.
    """

    def __init__(
        self,
        course: Course,
        *,
        secrets: Iterable[Path] = (),
        unconfined: bool = False,
        private_seed: str | None = None,
    ) -> None:
        self.course = course
        self._unconfined = unconfined
        self._private_seed = private_seed or course.private_seed
        private = (course.root / "reference", course.root / ".git", *secrets)
        self._policy = Policy(tuple(path.resolve() for path in private), course.limits.memory_mb)
        # Why the latest result with the status `error` has it, for the course's author.
        self.last_error: Exception | None = None
        self.marking = cache(self._prepare)
        self.handout = cache(self._read_handout)
        self._helpers = cache(partial(read_helpers, course))
        self._launcher = Launcher(self._policy)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._launcher.close()

    @property
    def confinement(self) -> Report:
        return self._launcher.report

    def require_confinement(self) -> None:
        """Raises `UserError` if hidden checks would be run without protection."""
        if self.course.has_reference and not self._unconfined and not self.confinement.holds:
            raise UserError(
                "Learners' code cannot be confined on this machine, so hidden checks will not "
                f"run. {self.confinement.advice} `grade doctor` has the details. For code that "
                "you trust, pass --unconfined."
            )

    def grade_file(self, path: Path, exercise_id: str | None = None) -> Result:
        try:
            data = read_file(path)
        except Unreadable as error:
            return Result(exercise=exercise_id, status="unreadable", message=str(error))
        return self.grade(data, path.name, exercise_id)

    def grade(self, data: bytes, filename: str, exercise_id: str | None = None) -> Result:
        """Raises only `UserError`: for an unknown exercise, or for want of confinement."""
        exercise = self.course.exercise(exercise_id) if exercise_id else None
        try:
            notebook = parse_notebook(data, filename)
            exercise = exercise or identify(self.course, notebook, filename, self.handout)
            program = build_program(
                self.course, exercise, notebook, self.handout(exercise), self._helpers
            )
        except Unreadable as error:
            return _ungraded(exercise, "unreadable", str(error))
        except Exception as error:
            return self._failed(exercise, error)
        return self.grade_program(exercise, program, notebook)

    def grade_program(
        self, exercise: Exercise, program: Program, notebook: Notebook | None = None
    ) -> Result:
        try:
            try:
                return self._run(exercise, program, notebook or Notebook([]))
            except GraderError:
                self._launcher.close()
                self._launcher = Launcher(self._policy)
                return self._run(exercise, program, notebook or Notebook([]))
        except Exception as error:
            if type(error) is UserError:
                raise
            return self._failed(exercise, error)

    def _run(self, exercise: Exercise, program: Program, notebook: Notebook) -> Result:
        # Imported late, with NumPy and Hypothesis, while the warm parent is starting too.
        from grader.grading.diagnosis import cell_notes, error_before, why_unanswered
        from grader.sandbox.learner import Learner
        from grader.sandbox.loading import Unloadable

        marking, handout = self.marking(exercise), self.handout(exercise)
        self.require_confinement()
        preload = modules_to_preload(program)
        with closing(Learner(self._launcher, program, preload, self.course.limits)) as learner:
            try:
                loaded = learner.load()
                # Taken now: a worker that is restarted later must not add to what is shown.
                notes = cell_notes(learner, loaded, notebook)
                unanswered = {
                    name: why_unanswered(name, self.course, notebook, handout, program, loaded)
                    for name in exercise.functions
                }
                result = marking.mark(learner, unanswered)
            except Unloadable:
                return marking.zero(
                    "Too many of the notebook's lines hang or crash. Remove them and try again."
                )
        problems = [unanswered[f] or error_before(f, program, loaded) for f in exercise.functions]
        result.message = "\n".join(filter(None, dict.fromkeys([*problems, result.message])))
        result.notes = [note for note in notes if note.message not in result.message]
        return result

    def _failed(self, exercise: Exercise | None, error: Exception) -> Result:
        self.last_error = error
        return _failure(exercise, error)

    def _prepare(self, exercise: Exercise) -> "Marking":
        from grader.checks.suite import Suite
        from grader.grading.marking import Marking

        return Marking(Suite(self.course, exercise, self._private_seed))

    def _read_handout(self, exercise: Exercise) -> Notebook:
        path = self.course.handout(exercise)
        try:
            return parse_notebook(read_file(path), path.name)
        except Unreadable as error:
            raise CourseError(f"The handout of {exercise.id}: {error}") from None


def _ungraded(
    exercise: Exercise | None, status: Literal["unreadable", "error"], why: str
) -> Result:
    if exercise is None:
        return Result(exercise=None, status=status, message=why)
    return Result(exercise=exercise.id, title=exercise.title, status=status, message=why)


def _failure(exercise: Exercise | None, error: Exception) -> Result:
    if isinstance(error, (GraderError, CourseError)):
        cause = str(error)
    else:
        # Only where it happened: the error's own text could quote a hidden input.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = "/".join(Path(frame.filename).parts[-2:])
        cause = f"{type(error).__name__} in {place}, line {frame.lineno}."
        if os.environ.get("GRADE_DEBUG"):
            traceback.print_exception(error)
    return _ungraded(exercise, "error", f"The grader failed, so there is no score yet. {cause}")
