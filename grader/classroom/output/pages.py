"""A feedback page for each student, made from their own rows and nothing else."""

import hashlib
from collections.abc import Collection
from itertools import groupby

import msgspec

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.folder import write_whole
from grader.classroom.gradebook.scoring import Grade
from grader.classroom.output.page_names import page_names
from grader.core.course import source_files
from grader.core.package import PACKAGE
from grader.feedback.page import templates


def write_pages(book: Gradebook, grades: list[Grade], awaited: Collection[int] = ()) -> None:
    """Only those that would change are made again, and none for the `awaited` student ids."""
    folder = book.folder / "feedback"
    folder.mkdir(exist_ok=True)
    names = page_names(book.students())
    titles = {exercise.id: exercise.title for exercise in book.course.exercises}
    sources = [*source_files(PACKAGE / "feedback"), *source_files(PACKAGE / "classroom/templates")]
    look = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
    before = msgspec.json.decode(book.setting("pages") or "{}", type=dict[str, str])
    now, changed = {}, {}
    for student, group in groupby(grades, lambda grade: grade.student):
        own, name = list(group), names[student.id]
        if student.id in awaited:
            now[name] = before.get(name, "")
            continue
        now[name] = hashlib.sha256(look + msgspec.json.encode(own)).hexdigest()[:16]
        if before.get(name) != now[name] or not (folder / name).is_file():
            changed[name] = own
    if not changed and before == now:
        return
    # Noted first, so that after a crash no page passes for current.
    book.set_setting("pages", _encoded(before | dict.fromkeys(changed, "")))
    for name in before.keys() - now.keys():
        (folder / name).unlink(missing_ok=True)
    template = templates("grader.classroom").get_template("learner.html")
    with book.read():
        for name, own in changed.items():
            results = dict(book.results(grade.counted.id for grade in own if grade.counted))
            page = template.render(grades=own, results=results, titles=titles)
            write_whole(folder / name, page.encode())
    book.set_setting("pages", _encoded(now))


def _encoded(pages: dict[str, str]) -> str:
    return msgspec.json.encode(pages).decode()
