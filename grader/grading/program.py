"""Choosing what a worker runs: the handout's given code, then the learner's cells."""

import re
from collections.abc import Callable, Sequence
from importlib.util import decode_source

from grader.core.course import Course, Exercise
from grader.core.syntax import has_magics
from grader.core.wire import Cell, Program
from grader.grading.names import check_result, modules_in, names_in
from grader.grading.notebook import Notebook, NotebookCell

# Tags on a handout's cells. All its other code cells only show or check things.
GIVEN, ANSWER = "given", "answer"

# The warm parent imports these for the worker. It is not confined, so the list is closed.
_PRELOADABLE = re.compile(
    r"pandas|seaborn|matplotlib(\.pyplot)?|IPython(\.display)?|numpy\.ma"
    r"|scipy(\.(cluster(\.(hierarchy|vq))?|spatial(\.distance)?|sparse|stats|linalg))?"
    r"|sklearn(\.(cluster|metrics|datasets|preprocessing|neighbors|decomposition))?"
)
_DRAWS = re.compile(r"^(import|from) (matplotlib|\w*widget)", re.MULTILINE)


def build_program(
    course: Course,
    exercise: Exercise,
    notebook: Notebook,
    handout: Notebook,
    helpers: Callable[[], dict[str, str]],
) -> Program:
    given = [cell for cell in handout.code if GIVEN in cell.tags]
    for_show = {_text(cell) for cell in handout.code if not {GIVEN, ANSWER} & set(cell.tags)}
    cells: list[Cell] = []
    optional: list[Cell] = []
    for cell in notebook.code:
        if cell.source.strip():
            (optional if _text(cell) in for_show else cells).append(Cell(cell.number, cell.source))
    cells = sorted(_with_needed(cells, optional), key=lambda cell: cell.number)
    # The given code comes first whatever the learner deleted or moved.
    in_place = [cell.source for cell in cells[: len(given)]] == [cell.source for cell in given]
    prelude = [] if in_place else [Cell(0, cell.source) for cell in given]
    program = Program(exercise.functions, prelude + cells, course.forbidden, course.allowed)
    if any("helpers(" in cell.source for cell in program.cells):
        program.helpers = helpers()
    return program


def modules_to_preload(program: Program) -> list[str]:
    sources = _without_exploring([cell for cell in program.cells if not cell.filename])
    modules = {name for source in sources for name in modules_in(source)}
    if any(map(has_magics, sources)):
        modules.add("IPython")
    return sorted(filter(_PRELOADABLE.fullmatch, modules))


def read_helpers(course: Course) -> dict[str, str]:
    """The course's public modules, except those that draw: a stand-in is quicker for those."""
    public = (course.root / "exercises").resolve()
    files = [path for path in public.glob("*.py") if path.resolve().is_relative_to(public)]
    sources = {path.stem: decode_source(path.read_bytes()) for path in files}
    return {name: text for name, text in sources.items() if not _DRAWS.search(text)}


def _without_exploring(cells: list[Cell], others: Sequence[Cell] = ()) -> list[str]:
    """In a worker `check` is false, so after `ready = check(f)` nothing under `if ready:` runs."""
    sources = [cell.source for cell in cells]
    if checked := check_result(cell.source for cell in (*cells, *others)):
        exploring = re.compile(rf"^(if {checked}:).*(\n(?![^\s#]).*)*", re.MULTILINE)
        return [exploring.sub(r"\1 pass", source) for source in sources]
    return sources


def _with_needed(cells: list[Cell], optional: list[Cell]) -> list[Cell]:
    """Add the unchanged handout cells that make a name which the other cells use."""
    needed: dict[int, Cell] = {}
    while True:
        running = [*cells, *(cell for cell in needed.values() if not cell.imports_only)]
        used = frozenset[str]().union(
            *(names_in(source).used for source in _without_exploring(running, optional))
        )
        imported = frozenset[str]().union(*(names_in(cell.source).imported for cell in cells))
        before = dict(needed)
        for cell in optional:
            names = names_in(cell.source)
            if names.assigned & used:
                needed[cell.number] = cell
            elif names.imported & (used - imported):
                needed[cell.number] = Cell(cell.number, cell.source, imports_only=True)
        if needed == before:
            return [*cells, *needed.values()]


def _text(cell: NotebookCell) -> str:
    return "\n".join(line.rstrip() for line in cell.source.strip().split("\n"))
