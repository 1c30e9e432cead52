"""Taking a download into the gradebook."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.handouts import exercise_of
from grader.classroom.gradebook.listing import Listed, keep_listing
from grader.classroom.intake.choosing import REASONS, Chooser
from grader.classroom.intake.download import entries
from grader.classroom.intake.enrolment import admit, known_people
from grader.classroom.intake.entries import Entry
from grader.classroom.intake.filing import Work, file_work
from grader.classroom.intake.hints import BookHints
from grader.classroom.intake.matching import Person
from grader.classroom.intake.owners import Batch, File, Owned, Owners
from grader.core.errors import UserError
from grader.core.text import printable
from grader.grading.notebook import parse_notebook

# Short transactions, so that a site on the same gradebook is never kept waiting.
_BATCH_FILES, _BATCH_BYTES = 500, 16 << 20


def take_in(
    book: Gradebook, path: Path, exercise: str | None, roster: list[Person]
) -> list[Listed]:
    """Store what is new, and account for every file. Doing it twice changes nothing."""
    files = list(_stored(book, entries(path, book.folder)))
    batches = Owners(BookHints(book)).batches(files, partial(_is_wrapper, book, path))
    if not any(owned.file.kind != "folder" for batch in batches for owned in batch):
        raise UserError(f"There are no notebooks or .py files in {path}.")
    owned_files = {id(owned.file) for batch in batches for owned in batch}
    listing = [
        Listed(file.path, None, None, file.problem or REASONS.get(file.kind, REASONS["clutter"]))
        for file in files
        if id(file) not in owned_files
    ]
    times = {person.alias("moodle"): person.submitted for person in roster}
    chooser = Chooser(book)
    work: list[Work] = []
    for number, batch in enumerate(batches):
        for (student_id, _), sent in _attempts(book, batch, exercise).items():
            chosen, others = chooser.choose(sent)
            listing += [Listed(owned.file.path, student_id, None, why) for owned, why in others]
            for owned, rank in zip(chosen, _ranks(chosen)):
                label = owned.label
                time = times.get(label.value) if label.kind == "moodle" else label.time
                work.append(Work(student_id, owned, time, rank, number))
    listing += file_work(book, work, source_name(path), exercise)
    listing.sort(key=lambda listed: listed.path)
    keep_listing(book, listing)
    return listing


def source_name(path: Path) -> str:
    return printable(str(path.resolve()))


def _stored(book: Gradebook, found: Iterator[Entry]) -> Iterator[File]:
    waiting: list[Entry] = []
    size = 0

    def keep(data: bytes | None) -> str | None:
        return None if data is None else book.keep_file(data)

    def store() -> list[File]:
        with book.write():
            return [File(e.parts, e.kind, keep(e.data), e.problem, e.is_our_fault) for e in waiting]

    for entry in found:
        waiting.append(entry)
        size += len(entry.data or b"")
        if len(waiting) >= _BATCH_FILES or size >= _BATCH_BYTES:
            yield from store()
            waiting, size = [], 0
    yield from store()


def _is_wrapper(book: Gradebook, path: Path, name: str, children: list[str]) -> bool:
    """Whether the only folder in a download holds the class, and is not one learner's."""

    def plain(text: str) -> str:
        return text.casefold().removesuffix(".zip").replace("_", "-")

    known = known_people(book).values()
    if any(plain(name) == plain(value) for person in known for _, value in person.aliases):
        return False
    stems = {re.sub(r"( ?\(\d+\))?(\..*)?$", "", plain(child)) for child in children}
    if any(exercise.id in stems for exercise in book.course.exercises):
        return False
    is_zipped = not path.is_dir() or name.lower().endswith(".zip")
    is_named_so = plain(name) in ("submissions", plain(path.name))
    return is_named_so or (is_zipped and len(children) > 1)


def _attempts(
    book: Gradebook, batch: Batch, exercise: str | None
) -> dict[tuple[int, float | None], list[Owned]]:
    """The files that came together, by student id and time."""
    people = {
        (label.kind, label.value): Person(label.key, label.name, {(label.kind, label.value)})
        for label in (owned.label for owned in batch)
    }
    ids = dict(zip(people, admit(book, list(people.values()), _rivals(book, batch, exercise))))
    attempts = defaultdict(list)
    for owned in batch:
        attempts[ids[owned.label.kind, owned.label.value], owned.label.time].append(owned)
    return attempts


def _rivals(book: Gradebook, batch: Batch, exercise: str | None) -> set[int]:
    """Those who have a Moodle number for this assignment: another number is another person."""
    if not any(owned.label.kind == "moodle" for owned in batch):
        return set()
    numbered = [s for s in book.downloaded() if s.lms_id and not s.is_misplaced]
    if numbered and not exercise:
        exercise = _usual_exercise(book, batch)
    return {s.student_id for s in numbered if s.exercise == exercise or s.status == "pending"}


def _usual_exercise(book: Gradebook, batch: Batch) -> str | None:
    files = [owned.file for owned in batch if owned.file.kind in ("notebook", "script")][:9]
    votes = Counter(filter(None, (_exercise_of(book, file) for file in files)))
    return votes.most_common(1)[0][0] if votes else None


def _ranks(chosen: list[Owned]) -> list[int]:
    """Canvas calls a second `work.ipynb` `work-1.ipynb`. Other names were sent side by side."""
    names = [re.sub(r"-\d+(?=\.\w+$)", "", owned.label.filename) for owned in chosen]
    numbers = [owned.label.attachment for owned in chosen]
    newest = dict(sorted(zip(names, numbers)))
    return [max(numbers) if n == newest[name] else n for name, n in zip(names, numbers)]


def _exercise_of(book: Gradebook, file: File) -> str | None:
    with suppress(UserError, OSError):
        if file.sha256 and file.kind in ("notebook", "script"):
            notebook = parse_notebook(book.file(file.sha256), file.path)
            return exercise_of(book.course, notebook, file.path).id
    return None
