"""A course: `course.yaml`, public `exercises/` and, except in a learner's kit, `reference/`."""

import difflib
import hashlib
import importlib
import json
import sys
from collections.abc import Container, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import fastjsonschema
import msgspec
import yaml
from msgspec import Struct

from grader.core.errors import CourseError, UserError
from grader.core.package import PACKAGE


class Limits(Struct, frozen=True):
    cell_seconds: float = 3.0
    call_seconds: float = 2.0
    total_seconds: float = 120.0
    memory_mb: int = 2048


class Exercise(Struct, frozen=True):
    id: str
    title: str
    functions: tuple[str, ...]
    points: float


class Course(Struct, frozen=True):
    root: Path
    title: str
    exercises: tuple[Exercise, ...]
    seed: int = 0
    forbidden: tuple[str, ...] = ()
    allowed: tuple[str, ...] = ()
    limits: Limits = Limits()
    has_reference: bool = False

    def public_part(self) -> "Course":
        """The course as a learner's kit has it."""
        return msgspec.structs.replace(self, has_reference=False)

    @property
    def private_seed(self) -> str:
        if not self.has_reference:
            return str(self.seed)
        path = self.root / "reference" / "seed.txt"
        if not path.is_file():
            raise CourseError(f"{path} is missing. Put any secret text in it.")
        return path.read_text(encoding="utf-8-sig").strip()

    def exercise(self, exercise_id: str) -> Exercise:
        known = {exercise.id: exercise for exercise in self.exercises}
        wanted = exercise_id.strip().lower().replace("_", "-")
        if wanted in known:
            return known[wanted]
        close = difflib.get_close_matches(wanted, known, n=1)
        advice = f"Did you mean {close[0]}?" if close else "`grade list` shows them all."
        raise UserError(f"There is no exercise {exercise_id!r} in this course. {advice}")

    def handout(self, exercise: Exercise) -> Path:
        return self.root / "exercises" / exercise.id / f"{exercise.id}.ipynb"

    @property
    def package(self) -> str:
        """A package of its own lets the course's files import each other, and courses coexist."""
        return "course_" + hashlib.sha256(bytes(self.root)).hexdigest()[:12]

    def module(self, name: str) -> ModuleType:
        """Import one of the course's files, such as "exercises.my-task.checks"."""
        if self.package not in sys.modules:
            sys.modules[self.package] = ModuleType(self.package)
            sys.modules[self.package].__path__ = [str(self.root)]
        return importlib.import_module(f"{self.package}.{name}")

    def fingerprint(self, exercise: Exercise | None = None, *, notebooks: bool = True) -> str:
        """A hash of all that decides an exercise's grades, or the whole course's."""
        exercises = (exercise,) if exercise else self.exercises
        others = {other.id for other in self.exercises if other not in exercises}
        settings = (exercises, self.seed, self.forbidden, self.allowed, self.limits)
        digest = hashlib.sha256(msgspec.json.encode(settings))
        for part in ("exercises", "reference"):
            for path in source_files(self.root / part, leave_out=others):
                if notebooks or path.suffix != ".ipynb":
                    name = path.relative_to(self.root).as_posix()
                    digest.update(f"{name}\0".encode() + path.read_bytes())
        return digest.hexdigest()


def source_files(folder: Path, leave_out: Container[str] = ()) -> Iterator[Path]:
    """The files below `folder` in a fixed order, without caches and editors' litter."""
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if not path.name.startswith((".", "__pycache__")) and path.name not in leave_out:
            yield from source_files(path) if path.is_dir() else [path]


def bundled_root() -> Path:
    """The course inside an installed package, or beside the package in a checkout."""
    installed = PACKAGE / "course"
    return installed if (installed / "course.yaml").is_file() else PACKAGE.parent


def load_course(folder: Path) -> Course:
    path = folder / "course.yaml"
    try:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        with path.open("rb") as file:
            settings = yaml.load(file, loader) or {}
    except OSError as error:
        raise CourseError(f"{folder} is not a course: {path.name}: {error.strerror}.") from None
    except yaml.YAMLError as error:
        raise CourseError(
            f"{path} is not valid YAML (indent with spaces, not tabs): {error}"
        ) from None
    _validate(settings, path)
    found = {"root": folder.resolve(), "has_reference": (folder / "reference").is_dir()}
    course = msgspec.convert({**settings, **found}, Course, strict=False)
    ids = [exercise.id for exercise in course.exercises]
    for position, exercise_id in enumerate(ids):
        if exercise_id in ids[:position]:
            raise CourseError(f"{path}: exercises[{position}].id: {exercise_id!r} is used twice.")
    return course


def choose_course(named: Path | None) -> Course:
    """The named course, or the bundled one. A course that only lies here is never loaded."""
    if named is not None:
        return load_course(named)
    course = load_course(bundled_root())
    here = Path.cwd().resolve()
    if here != course.root and (here / "course.yaml").is_file() and not _same(here, course):
        raise UserError(
            "This folder holds a course that differs from the bundled one, and a course is code "
            f"that runs unconfined. Choose with `--course .` or `--course {course.root}`."
        )
    return course


def _same(folder: Path, course: Course) -> bool:
    """A learner may well have worked in the kit's own notebooks, so those do not count."""
    try:
        theirs = load_course(folder).fingerprint(notebooks=False)
        return theirs == course.fingerprint(notebooks=False)
    except (CourseError, OSError):
        return False


def _validate(settings: Any, path: Path) -> None:
    schema = json.loads((PACKAGE / "core" / "course.schema.json").read_bytes())
    try:
        fastjsonschema.validate(schema, settings)
    except fastjsonschema.JsonSchemaException:
        # jsonschema explains better, but is too slow to import for a file that is fine.
        import jsonschema

        errors = jsonschema.Draft7Validator(schema).iter_errors(settings)
        problems = [
            f"{error.json_path.lstrip('$.') or 'top level'}: {error.message}"
            + (
                f"; the keys are {', '.join(error.schema['properties'])}"
                if error.validator == "additionalProperties" and isinstance(error.schema, dict)
                else ""
            )
            for error in errors
        ]
        raise CourseError(f"{path}: " + "\n".join(problems)) from None
