"""Whose each file is."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from grader.classroom.intake.entries import Kind, Parts, is_clutter
from grader.classroom.intake.layouts import Label, lms_labels

GRADABLE = ("notebook", "script", "zip")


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


class Owners:
    def __init__(self, text_of: Callable[[File], str]) -> None:
        self._text_of = text_of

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
        return [batch for batch in self._from_lms(files, depth) or [_plain(files, depth)] if batch]

    def _from_lms(self, files: list[File], depth: int) -> list[Batch]:
        """Nothing, unless an LMS's names are here. Files added by hand come in a batch apart."""
        groups = _grouped(files, depth)
        if labels := self._labels(groups, depth):
            named = [_owned(f, labels[name], depth) for name in labels for f in groups.pop(name)]
            batches = [sorted(named, key=lambda owned: owned.path)]
        else:
            # Several downloads side by side. Such names in one learner's folder mean nothing.
            folders = _with_work(groups, depth)
            inner = {name: self._from_lms(group, depth + 1) for name, group in folders.items()}
            downloads = [name for name in inner if _is_class(inner[name], len(folders))]
            if 2 * len(downloads) <= len(folders):
                return []
            batches = [batch for name in downloads for batch in inner[name]]
            groups = {name: groups[name] for name in groups.keys() - downloads}
        return [*batches, _plain([file for name in sorted(groups) for file in groups[name]], depth)]

    def _labels(self, groups: dict[str, list[File]], depth: int) -> dict[str, Label]:
        def receipt(name: str) -> str:
            return self._text_of(groups[name][0]) if groups[name][0].kind == "receipt" else ""

        # The instructor's own notes beside the download say nothing about its layout.
        work = _with_work(groups, depth)
        names = [name for name in groups if name in work or re.search(r"\d.*[_-]", name)]
        return lms_labels(names, receipt) if names else {}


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


def _plain(files: list[File], depth: int) -> Batch:
    return [
        _owned(file, _plain_label(name, file, depth), depth)
        for name, group in _with_work(_grouped(files, depth), depth).items()
        for file in group
    ]


def _plain_label(name: str, file: File, depth: int) -> Label:
    is_folder = len(file.parts) > depth + 1
    suffix = r"\.zip$" if is_folder else r"\.(ipynb.*|py|zip)$"
    student = re.sub(suffix, "", name, flags=re.IGNORECASE).strip() or name
    return Label("folder", student, student)
