"""Building a Gradescope autograder zip."""

import tempfile
import zipfile
from pathlib import Path

from grader.authoring.kit import build_kit, copy_files
from grader.core.course import Course, Exercise, source_files
from grader.core.errors import UserError

_HERE = Path(__file__).parent


def build_autograder(course: Course, exercise: Exercise, archive: Path) -> None:
    """Only the kit gets installed. The private course stays in a folder that root alone reads."""
    if not course.has_reference:
        raise UserError("This is a learner's kit. An autograder needs the reference/ folder.")
    others = {other.id for other in course.exercises if other is not exercise}
    private = [
        path
        for part in ("exercises", "reference")
        for path in source_files(course.root / part, leave_out=others)
    ]
    with tempfile.TemporaryDirectory() as temporary:
        source = Path(temporary)
        build_kit(course, source / "kit")
        copy_files(course.root, [course.root / "course.yaml", *private], source / "course")
        copy_files(_HERE, [_HERE / "gradescope_run.py"], source)
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
            for path in source_files(source):
                zipped.write(path, path.relative_to(source))
            for name in ("setup.sh", "run_autograder"):
                entry = zipfile.ZipInfo(name)
                entry.create_system, entry.external_attr = 3, 0o100755 << 16
                script = (_HERE / "templates" / name).read_text()
                zipped.writestr(entry, script.replace("@EXERCISE@", exercise.id))
