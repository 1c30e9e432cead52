"""The learners' kit: an installable project that holds only what is named here."""

import json
import shutil
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from grader.core.course import Course, source_files
from grader.core.errors import CourseError, UserError
from grader.core.package import PACKAGE

_CODE = "core worker sandbox checks growth grading feedback learning"
_MODULES = "__init__ __main__ cli/__init__ cli/options cli/notebook cli/learning cli/submit"
_SHARED_FILES = {".py", ".js", ".css"}
_PICTURES = {".png", ".jpg", ".svg"}
_INSTRUCTORS_ONLY = ("alembic", "sqlalchemy", "tzdata", "beautifulsoup4", "nbclient", "rich")

_PYPROJECT = """\
[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "notebook-grader"
version = "{version}"
requires-python = ">=3.11"
dependencies = {dependencies}

[project.scripts]
grade = "grader.cli:main"

[tool.hatch.build.targets.wheel]
packages = ["grader"]

[tool.hatch.build.targets.wheel.force-include]
"course.yaml" = "grader/course/course.yaml"
"exercises" = "grader/course/exercises"
"""

_README = """\
# {title}

You need Python 3.11 or later. In this folder, best in a virtual environment:

    pip install . notebook

Then, in any folder where you want to keep your work:

    grade list
    grade start {first}
    jupyter notebook {first}.ipynb

The notebook's check cell tests your function as you go. `grade {first}.ipynb` does the same for
the saved file. Both run the public checks; hidden checks run when your work is graded.

Hand in the `.ipynb` file as your instructor asks, or with `grade submit` if the course has a site.

On Colab, upload this folder as a zip and run `%pip install ./kit.zip` in the first cell.
"""


def build_kit(course: Course, folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise UserError(
            f"{folder} is not empty. Give a new folder, so nothing stray is handed out."
        )
    if not course.exercises:
        raise CourseError("The course has no exercises yet.")
    code = [path for name in _CODE.split() for path in source_files(PACKAGE / name)]
    copy_files(PACKAGE, code + [PACKAGE / f"{m}.py" for m in _MODULES.split()], folder / "grader")
    copy_files(course.root, _public_files(course), folder)
    for exercise in course.exercises:
        handout = course.handout(exercise)
        (folder / handout.relative_to(course.root)).write_bytes(_without_outputs(handout))
    needed = [r for r in metadata.requires("notebook-grader") or () if "extra ==" not in r]
    dependencies = json.dumps([r for r in needed if not r.startswith(_INSTRUCTORS_ONLY)], indent=4)
    pyproject = _PYPROJECT.format(
        version=metadata.version("notebook-grader"), dependencies=dependencies
    )
    (folder / "pyproject.toml").write_text(pyproject, encoding="utf-8")
    readme = _README.format(title=course.title, first=course.exercises[0].id)
    (folder / "README.md").write_text(readme, encoding="utf-8")


def copy_files(root: Path, files: Iterable[Path], target: Path) -> None:
    for path in files:
        copy = target / path.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)


def _without_outputs(handout: Path) -> bytes:
    """They may have come from running the solution. nbformat can take seconds to import."""
    try:
        notebook = json.loads(handout.read_bytes())
        notebook["metadata"].pop("widgets", None)
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
    except (ValueError, LookupError, TypeError):
        raise CourseError(f"{handout} is not a notebook. Save it again in Jupyter.") from None
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"


def _public_files(course: Course) -> list[Path]:
    public = course.root / "exercises"
    files = [path for path in public.iterdir() if path.suffix in _SHARED_FILES | _PICTURES]
    for exercise in course.exercises:
        own = public / exercise.id
        files += [own / "checks.py", *(path for path in own.iterdir() if path.suffix in _PICTURES)]
    for path in files:
        if path.resolve().is_relative_to(course.root / "reference"):
            raise CourseError(f"{path} is a link into reference/, which must not be handed out.")
    return [course.root / "course.yaml", *files]
