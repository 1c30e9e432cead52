"""A file name for each student's page that is theirs alone, on any file system."""

import hashlib
import re
from collections import Counter

from grader.classroom.gradebook.records import Student

_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def page_names(students: list[Student]) -> dict[int, str]:
    stems = {student.id: _stem(student.key) for student in students}
    uses = Counter(stem.casefold() for stem in stems.values())
    for student in students:
        stem = stems[student.id]
        if uses[stem.casefold()] > 1 or _WINDOWS_DEVICES.fullmatch(stem) or not stem:
            # No plain stem has a ~, and the key's hash never passes to another student.
            stems[student.id] = f"{hashlib.sha256(student.key.encode()).hexdigest()[:10]}~{stem}"
    return {student_id: f"{stem}.html" for student_id, stem in stems.items()}


def _stem(key: str) -> str:
    return re.sub(r"[^\w ().@-]", "_", key)[:55].strip(". -@")
