"""Telling which exercise a notebook answers."""

import difflib
from collections.abc import Callable

from grader.core.course import Course, Exercise
from grader.core.errors import Unreadable
from grader.grading.names import checked_in, functions_in, names_in, written_functions
from grader.grading.notebook import Notebook, NotebookCell

Handouts = Callable[[Exercise], Notebook]


def written_in(cells: list[NotebookCell]) -> set[str]:
    """The functions that these cells define, stubs aside."""
    return {name for cell in cells for name in written_functions(cell.source)}


def bound_in(cells: list[NotebookCell]) -> set[str]:
    """The names that these cells assign or import."""
    every = (names_in(cell.source) for cell in cells)
    return {name for names in every for name in names.assigned | names.imported}


def identify(course: Course, notebook: Notebook, filename: str, handouts: Handouts) -> Exercise:
    written = written_in(notebook.code)
    answered = [e for e in course.exercises if written.intersection(e.functions)]
    declared = next((e for e in course.exercises if e.id == notebook.exercise), None)

    def is_helper(exercise: Exercise) -> bool:
        others = [f for other in answered if other is not exercise for f in other.functions]
        return not _reached_from(others, notebook).isdisjoint(exercise.functions)

    if declared and (declared in answered or not answered):
        return declared
    checked = _checked_exercises(course, notebook)
    origin = declared or _handout_of(course, notebook, handouts)
    origin = origin or (checked[0] if len(checked) == 1 else None)
    # A learner may reuse one exercise's notebook for another; but with its own function
    # attempted, or only the handout's helpers written, it is still that exercise.
    if origin:
        own = written - written_in(handouts(origin).code)
        foreign = [e for e in answered if e is not origin and own.intersection(e.functions)]
        if origin in answered or not foreign or _attempted(origin, notebook, course):
            return origin
        # Earlier exercises are often pasted in, and the answer may go by a name of its own.
        if not set(checked) & set(foreign) and spare_functions(course, notebook, handouts(origin)):
            return origin
        answered = foreign
    if answered:
        return max(
            answered,
            key=lambda e: (
                not is_helper(e),
                e in checked,
                written.issuperset(e.functions),
                e.id in filename.lower().replace("_", "-"),
                course.exercises.index(e),
            ),
        )
    present = {name for cell in notebook.cells for name in functions_in(cell.source)}
    present |= bound_in(notebook.code)
    owners = {function: e for e in course.exercises for function in e.functions}
    exact = [owners[name] for name in owners if name in present]
    near = [owners[m] for name in sorted(present)[:500] if (m := closest(name, list(owners), 0.85))]
    if exact or near:
        return exact[-1] if exact else near[0]
    raise Unreadable(
        "Cannot tell which exercise this is: it defines none of the course's functions. "
        "Start from the exercise's notebook, or name the exercise with --exercise."
    )


def spare_functions(course: Course, notebook: Notebook, handout: Notebook) -> list[str]:
    """The learner's own top-level functions that are not graded, and that no other one uses."""
    uses = _uses(notebook)
    used = {name for user, names in uses.items() for name in names if name != user}
    graded = {name for exercise in course.exercises for name in exercise.functions}
    own = written_in(notebook.code) - written_in(handout.code)
    return sorted((own & uses.keys()) - graded - used)


def _checked_exercises(course: Course, notebook: Notebook) -> list[Exercise]:
    """The exercises whose functions it hands to `check`."""
    names = {name for cell in notebook.code for name in checked_in(cell.source)}
    return [exercise for exercise in course.exercises if names.intersection(exercise.functions)]


def closest(name: str, candidates: list[str], cutoff: float = 0.75) -> str | None:
    by_key = {candidate.lower().replace("_", ""): candidate for candidate in candidates[:500]}
    matches = difflib.get_close_matches(name[:100].lower().replace("_", ""), by_key, 1, cutoff)
    return by_key[matches[0]] if matches else None


def _attempted(exercise: Exercise, notebook: Notebook, course: Course) -> bool:
    """Whether its function is there as a stub, an alias, misspelt, or in a Markdown cell."""
    if any(names_in(c.source).assigned.intersection(exercise.functions) for c in notebook.code):
        return True
    others = {f for other in course.exercises if other is not exercise for f in other.functions}
    present = [n for c in notebook.cells for n in functions_in(c.source) if n not in others]
    return any(closest(function, present) for function in exercise.functions)


def _uses(notebook: Notebook) -> dict[str, frozenset[str]]:
    """The global names that each top-level function or class uses."""
    return {k: v for cell in notebook.code for k, v in names_in(cell.source).used_by.items()}


def _reached_from(functions: list[str], notebook: Notebook) -> set[str]:
    """The names that these functions use, directly or through helpers."""
    uses = _uses(notebook)
    reached: set[str] = set()
    while functions:
        new = uses.get(functions.pop(), frozenset()) - reached
        reached |= new
        functions += new
    return reached


def _handout_of(course: Course, notebook: Notebook, handouts: Handouts) -> Exercise | None:
    """The handout that it was made from, known by prose that only that one has."""
    prose = {cell.source.strip() for cell in notebook.cells if not cell.is_code} - {""}
    if not prose:
        return None
    shared = {
        exercise: prose & {cell.source.strip() for cell in handouts(exercise).cells}
        for exercise in course.exercises
    }
    *others, best = sorted(shared, key=lambda exercise: len(shared[exercise]))
    return best if len(shared[best]) > (len(shared[others[-1]]) if others else 0) else None
