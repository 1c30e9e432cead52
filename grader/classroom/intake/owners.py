"""Whose each file is."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

from grader.classroom.intake.entries import Kind, Parts, is_clutter
from grader.classroom.intake.layouts import COURSEWORK, Hints, Label, folder_of, lms_labels

GRADABLE = ("notebook", "script", "zip")
# More folders than this side by side are learners, and a term has fewer downloads.
_MOST_DOWNLOADS = 60


class File(NamedTuple):
    """A download's entry, with its bytes put away in the gradebook."""

    parts: Parts
    kind: Kind
    sha256: str | None
    problem: str
    is_our_fault: bool

    @property
    def path(self) -> str:
        return "/".join(self.parts)


class Owned(NamedTuple):
    file: File
    label: Label
    # The path from the part that names the learner: the same however the download is wrapped.
    path: str


# The files of one download. Its learners are distinct people, whatever their names.
Batch = list[Owned]


class FileHints(Hints, Protocol):
    def text_of(self, file: File) -> str: ...
    def is_exercise(self, name: str) -> bool: ...


class Owners:
    def __init__(self, hints: FileHints) -> None:
        self._hints = hints

    def batches(
        self, files: list[File], is_wrapper: Callable[[str, list[str]], bool]
    ) -> list[Batch]:
        """A file that is nobody's is in no batch."""
        depth = 0
        while len(groups := _with_work(_grouped(files, depth), depth)) == 1:
            name, inside = groups.popitem()
            children = _with_work(_grouped(inside, depth + 1), depth + 1)
            if self._labels(_grouped(files, depth), depth) or not children:
                break
            if not is_wrapper(name, list(children)):
                break
            files, depth = inside, depth + 1
        found = self._downloads(files, depth, is_top=True)
        return [batch for batch in found or [_plain(files, depth)] if batch]

    def _downloads(self, files: list[File], depth: int, is_top: bool = False) -> list[Batch]:
        """Nothing, if these are learners' own folders. Files added by hand are a batch apart."""
        groups = _grouped(files, depth)
        if labels := self._labels(groups, depth):
            named = [_owned(f, labels[name], depth) for name in labels for f in groups.pop(name)]
            batches = [sorted(named, key=lambda owned: owned.path)]
        else:
            # Several downloads side by side. Such names in one learner's folder mean nothing.
            folders = _with_work(groups, depth)
            inner = {name: self._downloads(group, depth + 1) for name, group in folders.items()}
            downloads = [name for name in inner if _is_class(inner[name], len(folders))]
            if is_top and len(folders) <= _MOST_DOWNLOADS:
                rest = {name: group for name, group in folders.items() if name not in downloads}
                own = self._own_downloads(rest, depth)
                inner |= {name: [batch] for name, batch in own.items()}
                downloads = sorted([*downloads, *own])
            if 2 * len(downloads) <= len(folders):
                return []
            batches = [batch for name in downloads for batch in inner[name]]
            groups = {name: groups[name] for name in groups.keys() - downloads}
        return [*batches, _plain([file for name in sorted(groups) for file in groups[name]], depth)]

    def _own_downloads(self, folders: dict[str, list[File]], depth: int) -> dict[str, Batch]:
        """Tells `week1/ada/` from `ada/week1/` by the known learners, or by the outer name."""
        inner = {name: _inside(name, group, depth + 1) for name, group in folders.items()}
        senders = {name: {owned.label.key for owned in batch} for name, batch in inner.items()}
        known = {name for name in folders if self._hints.is_learner(folder_of(name))}
        learners = {key for keys in senders.values() for key in keys if self._hints.is_learner(key)}
        if len(learners) <= max(1, len(known)):
            learners = set()
        return {
            name: batch
            for name, batch in inner.items()
            if 2 * len(senders[name] & learners) > len(senders[name])
            or (len(senders[name]) > 1 and name not in known and self._is_set_work(folder_of(name)))
        }

    def _is_set_work(self, name: str) -> bool:
        return bool(COURSEWORK.fullmatch(name)) or self._hints.is_exercise(name)

    def _labels(self, groups: dict[str, list[File]], depth: int) -> dict[str, Label]:
        def receipt(name: str) -> str:
            return self._hints.text_of(groups[name][0]) if groups[name][0].kind == "receipt" else ""

        # The instructor's own notes beside the download say nothing about its layout.
        work = _with_work(groups, depth)
        names = [name for name in groups if name in work or re.search(r"\d.*[_-]", name)]
        return lms_labels(names, receipt, self._hints) if names else {}


def _is_class(batches: list[Batch], neighbours: int) -> bool:
    """`ada/work_1_2_final.ipynb` is not a Canvas download."""
    if not batches:
        return False
    labels = {owned.label for owned in batches[0]}
    if any(label.kind != "canvas" for label in labels):
        return True
    return len({label.name for label in labels}) > 1 or (
        neighbours == 1 and all(label.attachment >= 1000 for label in labels)
    )


def _grouped(files: Iterable[File], depth: int) -> dict[str, list[File]]:
    groups = defaultdict(list)
    for file in files:
        if len(file.parts) > depth and file.parts[depth] and not is_clutter(file.parts[depth]):
            groups[file.parts[depth]].append(file)
    return groups


def _with_work(groups: dict[str, list[File]], depth: int) -> dict[str, list[File]]:
    """The folders, and the files that could be graded."""
    return {
        name: group
        for name, group in groups.items()
        if any(file.kind in GRADABLE or len(file.parts) > depth + 1 for file in group)
    }


def _owned(file: File, label: Label, depth: int) -> Owned:
    return Owned(file, label, "/".join(file.parts[depth:]))


def _inside(name: str, files: list[File], depth: int) -> Batch:
    """A folder or zip, read as a class. `week1.zip` may hold it in `week1/`."""
    inner = {folder_of(f"{child}/") for child in _with_work(_grouped(files, depth), depth)}
    is_wrapped = inner in ({folder_of(name)}, {"submissions"})
    return _plain(files, depth + is_wrapped)


def _plain(files: list[File], depth: int) -> Batch:
    return [
        _owned(file, _plain_label(file, depth), depth)
        for group in _with_work(_grouped(files, depth), depth).values()
        for file in group
    ]


def _plain_label(file: File, depth: int) -> Label:
    student = folder_of("/".join(file.parts[depth:]))
    return Label("folder", student, student)
