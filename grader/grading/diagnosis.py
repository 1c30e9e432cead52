"""Why a graded function is missing, and what went wrong in the cells."""

import re

from grader.checks.explain import source_line, stop_reason, traceback_text
from grader.core.course import Course
from grader.core.result import Note
from grader.core.text import printable
from grader.core.wire import Failure, Loaded, Place, Program
from grader.grading.identify import bound_in, closest, spare_functions, written_in
from grader.grading.names import check_result, functions_in, names_in, written_functions
from grader.grading.notebook import Notebook
from grader.sandbox.learner import Learner


def cell_notes(learner: Learner, loaded: Loaded, notebook: Notebook) -> list[Note]:
    program, notes = learner.program, []
    # A cell that only tries out the unfinished function tells nothing new.
    failures = [f for f in loaded.failures if f.line and f.failure.kind != "NotImplementedError"]
    # Most notebooks have no failure, and need not be searched.
    code = notebook.code if failures else []
    checked, bound = check_result(cell.source for cell in code), bound_in(code)
    for failed in failures:
        text = traceback_text(program, failed.failure)
        is_our_doing = _caused_by_skipping(failed.failure, text, checked, bound)
        if failed.index < len(program.cells) and not is_our_doing:
            notes.append(Note(program.cells[failed.index].number, text))
    for (index, line), stop in learner.loader.stopped.items():
        number = program.cells[index].number if program.cells else 0
        source = source_line(program, Place(number, line))
        what = f"Line {line}, `{source}`," if source else "The cell"
        notes.append(Note(number, f"{what} {stop_reason(stop)}, so it was skipped."))
    return sorted((note for note in notes if note.cell), key=lambda note: note.cell)


def _caused_by_skipping(failure: Failure, text: str, checked: str, bound: set[str]) -> bool:
    """In a worker `check` is false, so the names that are made under `if ready:` never exist."""
    if failure.kind == "NameError":
        return failure.text.partition("'")[2].partition("'")[0] in bound
    asserts_check = re.search(rf"assert ({checked or 'check'}\b|check\()", text)
    return failure.kind == "AssertionError" and bool(asserts_check)


def error_before(function: str, program: Program, loaded: Loaded) -> str:
    """The error, if any, in the last cell that was to define the function."""
    for failed in reversed(loaded.failures):
        if function in failed.before and program.pickled:
            cause = traceback_text(program, failed.failure)
            return f"`{function}` uses something that cannot be copied for checking. {cause}"
        if function in failed.before and failed.index < len(program.cells):
            graded = "What could be defined was graded. " if function in loaded.defined else ""
            return (
                f"Cell {program.cells[failed.index].number} has an error before `{function}` is "
                f"defined. {graded}{traceback_text(program, failed.failure)}"
            )
    return ""


def why_unanswered(
    function: str,
    course: Course,
    notebook: Notebook,
    handout: Notebook,
    program: Program,
    loaded: Loaded,
) -> str:
    """Why there is nothing to grade for this function; "" if there is."""
    if program.pickled:
        cells = [cell.source for cell in program.cells]
    else:
        cells = [cell.source for cell in notebook.code]
    defining = [source for source in cells if function in functions_in(source)]
    if program.pickled:
        only_stub = bool(defining) and all(function not in written_functions(s) for s in defining)
    else:
        only_stub = function in loaded.stubs
    if function in loaded.defined and not only_stub:
        return ""
    if error := error_before(function, program, loaded):
        return error
    for cell in notebook.cells:
        if not cell.is_code and function in written_in([cell]):
            return (
                f"`{function}` is in cell {cell.number}, which is a Markdown or raw cell, so it "
                "never runs. Change the cell's type to Code."
            )
    graded = {name: exercise for exercise in course.exercises for name in exercise.functions}
    written = sorted(written_in(notebook.code))
    unknown = [name for name in written if name not in graded]
    if misspelt := closest(function, unknown, 0.9 if only_stub else 0.7):
        return (
            f"The notebook defines `{printable(misspelt, 60)}`, but not `{function}`. "
            "If the name is misspelt, correct it."
        )
    if only_stub:
        imported = any(function in names_in(source).imported for source in cells)
        advice = " Importing a ready-made one does not count: write it from scratch." * imported
        return f"`{function}` is still the untouched stub: it is not implemented yet.{advice}"
    if any(source.lstrip().startswith("%%writefile") for source in defining):
        return f"`{function}` is only written to a file. Import it from there, in a later cell."
    if defining:
        return (
            f"`{function}` is written, but never gets defined. Put its `def` at the top level of "
            "a cell, outside any class, function or string."
        )
    others = [e for e in graded.values() if function not in e.functions]
    spare = spare_functions(course, notebook, handout)
    if spare and notebook.exercise not in [other.id for other in others]:
        return (
            f"The notebook does not define `{function}`. If `{printable(spare[0], 60)}` is your "
            "answer, give it that name."
        )
    if other := next((e for e in reversed(others) if _mentions(e.functions, cells)), None):
        return (
            f"The notebook does not define `{function}`. It looks like the notebook of another "
            f"exercise, {other.id}."
        )
    return f"The notebook does not define `{function}`."


def _mentions(functions: tuple[str, ...], cells: list[str]) -> bool:
    return any(name in functions for source in cells for name in functions_in(source))
