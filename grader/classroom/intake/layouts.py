"""What the names in an LMS's download say about who sent a file, and when."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection
from typing import NamedTuple

from grader.classroom.gradebook.dates import wall_time

_CANVAS = re.compile(
    r"(?:(?P<early>LATE_)?anon_(?P<anonymous>[A-Za-z0-9]+)"
    r"|(?P<name>.*?)(?P<late>(?:^|_)(?:LATE|late))?_(?P<id>\d+))"
    r"_(?:(?P<attachment>\d{1,18})_(?P<file>.+)|(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
# The word before the time is "attempt", in the course's language.
_BLACKBOARD = re.compile(
    r"(?P<stem>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|(?P<end>\.\w+))?"
)
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- "
    r"(?P<time>\d{4}-\d\d-\d\d[^-]*?|[^-]*\b\d{4},? \d[^-]*?)(?: ?\(\d+\))?(?: - (?P<file>.+))?"
)
_MAX_NAME_CHARACTERS = 500


class Label(NamedTuple):
    """What one file's or folder's name says."""

    # The kind and value of the learner's id, as in `Person.aliases`.
    kind: str
    value: str
    key: str
    name: str = ""
    # The learner's own name for the file, where it is part of the longer name.
    filename: str = ""
    time: float | None = None
    attachment: int = 0
    is_late: bool = False


def is_receipt(name: str) -> bool:
    match = name.endswith(".txt") and _match(_BLACKBOARD, name)
    return bool(match and match["end"])


def lms_labels(names: Collection[str], receipt: Callable[[str], str]) -> dict[str, Label]:
    """For those of one folder's names that an LMS gave. `receipt` gives a receipt's text."""
    canvas = _canvas(names)
    # Canvas's names are the least distinctive, so a few among many others are a coincidence.
    if 2 * len(canvas) < len(names):
        canvas = {}
    layouts = [_moodle(names), _brightspace(names), _blackboard(names, receipt), canvas]
    # A learner's own file name may look like another LMS's, so the commonest layout prevails.
    labels: dict[str, Label] = {}
    for layout in sorted(layouts, key=len, reverse=True):
        labels = layout | labels
    return labels


def _match(pattern: re.Pattern[str], name: str) -> re.Match[str] | None:
    return pattern.fullmatch(name) if len(name) <= _MAX_NAME_CHARACTERS else None


def _moodle(names: Collection[str]) -> dict[str, Label]:
    matches = {name: match for name in names if (match := _match(_MOODLE, name))}
    return {
        name: Label(
            "moodle",
            match["id"],
            f"{match['name']} ({match['id']})",
            "" if match["name"] == "Participant" else match["name"],
            match["file"] or "",
        )
        for name, match in matches.items()
    }


def _brightspace(names: Collection[str]) -> dict[str, Label]:
    matches = {name: match for name in names if (match := _match(_BRIGHTSPACE, name))}
    return {
        name: Label(
            "brightspace",
            match["id"],
            f"{match['name']} ({match['id']})",
            match["name"],
            match["file"] or "",
            wall_time(match["time"]),
        )
        for name, match in matches.items()
    }


def _canvas(names: Collection[str]) -> dict[str, Label]:
    labels = {}
    owners = defaultdict(set)
    for name in names:
        if match := _match(_CANVAS, name):
            value = match["anonymous"] or match["id"]
            owners[value].add(match["name"])
            labels[name] = Label(
                "anonymous" if match["anonymous"] else "canvas",
                value,
                f"{'anon' if match['anonymous'] else match['name']}_{value}",
                match["name"] or "",
                match["file"] or "",
                attachment=int(match["attachment"] or 0),
                is_late=bool(match["early"] or match["late"]),
            )
    # In `ada_2027_01_work` and `bo_2027_01_work`, the number is nobody's id.
    return {name: label for name, label in labels.items() if len(owners[label.value]) == 1}


def _blackboard(names: Collection[str], receipt: Callable[[str], str]) -> dict[str, Label]:
    """A stem is `title_username`, and either may hold underscores."""
    matches = {name: match for name in names if (match := _match(_BLACKBOARD, name))}
    stated: dict[str, tuple[str, str]] = {}
    for name, match in matches.items():
        line = re.match(r"[^:\n]*: *(.*) \((.+)\)\s*$", receipt(name)[:500].partition("\n")[0])
        if line and match["stem"].endswith(f"_{line[2]}"):
            stated[match["stem"]] = line[2], line[1]
    titles = {stem.removesuffix(username) for stem, (username, _) in stated.items()}
    shared = os.path.commonprefix([match["stem"][:-1] for match in matches.values()])
    titles = titles or {shared[: shared.rfind("_") + 1]} - {""}
    labels = {}
    for name, match in matches.items():
        stem = match["stem"]
        title = max((t for t in titles if stem.startswith(t)), key=len, default="")
        guess = stem.removeprefix(title) if title else stem.partition("_")[2]
        username, full_name = stated.get(stem, (guess, ""))
        time = wall_time(match["time"])
        labels[name] = Label("login", username, username, full_name, match["file"] or "", time)
    return labels
