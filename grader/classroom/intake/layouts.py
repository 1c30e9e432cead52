"""What the names in an LMS's download say about who sent a file, and when."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection
from typing import NamedTuple, Protocol

from grader.classroom.gradebook.dates import wall_time
from grader.classroom.gradebook.records import Submission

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
COURSEWORK = re.compile(
    r"(hw|homework|lab|assignment|week|ex|exercise|ps|pset|project|task|sheet|quiz)[\d _-]*",
    re.IGNORECASE,
)
_MAX_NAME_CHARACTERS = 500


class Hints(Protocol):
    """What the gradebook knows, for names that can be read in more than one way."""

    def is_learner(self, name: str) -> bool: ...
    def is_blackboard_title(self, title: str) -> bool: ...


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


def folder_of(path: str) -> str:
    """The learner that a path names, where no LMS gave it."""
    name, is_folder, _ = path.partition("/")
    suffix = r"\.zip$" if is_folder else r"\.(ipynb.*|py|zip)$"
    return re.sub(suffix, "", name, flags=re.IGNORECASE).strip() or name


def stored_label(submission: Submission) -> Label | None:
    """For one that came under Moodle's, Canvas's or Brightspace's number."""
    name = submission.path.partition("/")[0]
    layout = _moodle if submission.lms_id else _canvas if submission.rank else _brightspace
    return layout([name]).get(name) if submission.source else None


def blackboard_stem(path: str) -> str:
    """The assignment's title and the username, or nothing."""
    match = _match(_BLACKBOARD, path.partition("/")[0])
    return match["stem"] if match else ""


def assignment_of(submission: Submission) -> str:
    """What all of a learner's files for one of an LMS's assignments share, if anything."""
    if submission.lms_id or submission.clock != "wall":
        return submission.lms_id
    return blackboard_stem(submission.path) or submission.path.partition(" - ")[0]


def lms_labels(
    names: Collection[str], receipt: Callable[[str], str], hints: Hints
) -> dict[str, Label]:
    """For those of one folder's names that an LMS gave. `receipt` gives a receipt's text."""
    canvas = _without_lookalikes(_canvas(names), hints)
    # Canvas's names are the least distinctive, so a few among many others are a coincidence.
    if 2 * len(canvas) < len(names):
        canvas = {}
    layouts = [_moodle(names), _brightspace(names), _blackboard(names, receipt, hints), canvas]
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


def _without_lookalikes(labels: dict[str, Label], hints: Hints) -> dict[str, Label]:
    """In `hw_1_5000_ada` and `hw_1_5001_bo`, `hw_1` is no learner."""
    notebooks = defaultdict(set)
    for label in labels.values():
        if label.filename.lower().endswith(".ipynb"):
            notebooks[label.value].add(re.sub(r"(-\d+)?\.\w+$", "", label.filename))
    names = {label.name for label in labels.values()}
    # One sender whose notebooks are named after several known learners is no sender.
    is_shared = len(names) == 1 and any(
        sum(map(hints.is_learner, own)) > 1 for own in notebooks.values()
    )
    return {} if is_shared or all(map(COURSEWORK.fullmatch, names)) else labels


def _blackboard(
    names: Collection[str], receipt: Callable[[str], str], hints: Hints
) -> dict[str, Label]:
    """A stem is `title_username`, and either may hold underscores."""
    matches = {name: match for name in names if (match := _match(_BLACKBOARD, name))}
    stated: dict[str, tuple[str, str]] = {}
    for name, match in matches.items():
        line = re.match(r"[^:\n]*: *(.*) \((.+)\)\s*$", receipt(name)[:500].partition("\n")[0])
        if line and match["stem"].endswith(f"_{line[2]}"):
            stated[match["stem"]] = line[2], line[1]
    titles = {stem.removesuffix(username) for stem, (username, _) in stated.items()}
    titles = titles or {_title({match["stem"] for match in matches.values()}, hints)} - {""}
    labels = {}
    for name, match in matches.items():
        stem = match["stem"]
        title = max((t for t in titles if stem.startswith(t)), key=len, default="")
        guess = stem.removeprefix(title) if title else stem.partition("_")[2]
        username, full_name = stated.get(stem, (guess, ""))
        time = wall_time(match["time"])
        labels[name] = Label("login", username, username, full_name, match["file"] or "", time)
    return labels


def _title(stems: set[str], hints: Hints) -> str:
    """The start of these stems that best fits what is known, else all that they share."""
    shared = os.path.commonprefix([stem[:-1] for stem in stems])
    titles = [shared[: at + 1] for at, letter in enumerate(shared) if letter == "_"]
    if len(titles) < 2:
        return "".join(titles)
    fits = {
        title: sum(hints.is_learner(stem.removeprefix(title)) for stem in stems)
        + hints.is_blackboard_title(title)
        for title in titles
    }
    # On a tie the shorter title wins, and so `ada_lee` is not taken for `lee`.
    return max(titles, key=fits.__getitem__) if any(fits.values()) else titles[-1]
