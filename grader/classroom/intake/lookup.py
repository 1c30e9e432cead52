"""Finding the student whom an instructor has typed."""

import difflib
import re
import unicodedata

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.records import Student
from grader.classroom.intake.enrolment import known_people
from grader.core.errors import UserError
from grader.core.text import listed


def find_student(book: Gradebook, typed: str) -> Student:
    """By key, else by name, email address or any id, else by the name's words in any order."""
    people, wanted = known_people(book), " ".join(typed.split()).casefold()
    ids = [i for i, person in people.items() if person.key == typed] or [
        i
        for i, p in people.items()
        if wanted and wanted in map(str.casefold, (p.key, p.name, *(v for _, v in p.aliases)))
    ]
    words = _sorted_words(typed)
    ids = ids or [i for i, p in people.items() if words and words == _sorted_words(p.name or p.key)]
    if len(ids) == 1:
        return book.students(id=ids[0])[0]
    if ids:
        raise UserError(f"{typed!r} fits {listed([people[i].key for i in ids])}. Name one.")
    names = {_sorted_words(text): text for p in people.values() for text in (p.key, p.name) if text}
    close = [each for each in names if words and set(words.split()) <= set(each.split())][:3]
    guesses = [repr(names[each]) for each in close or difflib.get_close_matches(words, names, 1)]
    advice = f"Did you mean {' or '.join(guesses)}?" if guesses else "grades.csv lists them all."
    raise UserError(f"There is no student {typed!r} in this class. {advice}")


def _sorted_words(name: str) -> str:
    plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name.casefold()))
    return " ".join(sorted(re.findall(r"[^\s,._-]+", plain)))
