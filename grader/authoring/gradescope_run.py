"""Grades the submission in Gradescope's folder layout. The autograder zip carries a copy."""

import json
import sys
from pathlib import Path
from typing import Any

from grader.core.course import Exercise, load_course
from grader.core.errors import Unreadable, UserError
from grader.core.result import Result
from grader.grading.grader import Grader
from grader.grading.identify import written_in
from grader.grading.notebook import parse_notebook, read_file


def main(root: Path, exercise_id: str) -> None:
    course = load_course(root / "source" / "course")
    private = [root / name for name in ("source", "submission", "submission_metadata.json")]
    files = _candidates(root / "submission", course.exercise(exercise_id))
    if not files:
        result = Result(exercise=exercise_id, status="unreadable", message="Submit an .ipynb file.")
    else:
        with Grader(course, secrets=private) as grader:
            result = grader.grade_file(files[0], exercise_id)
    if result.status == "error":
        # With no results file, Gradescope reports a failed autograder and not a score.
        sys.exit(result.message)
    heading = (
        f"Graded {files[0].name}" + (", of several files." if files[1:] else ".") if files else ""
    )
    (root / "results" / "results.json").write_text(json.dumps(_as_gradescope(result, heading)))


def _candidates(folder: Path, exercise: Exercise) -> list[Path]:
    """Files that answer the exercise come first, and notebooks before scripts."""
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in (".ipynb", ".py")
        and path.is_file()
        and not path.is_symlink()
        and not any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)
    ]

    def rank(path: Path) -> tuple[int, bool]:
        try:
            written = written_in(parse_notebook(read_file(path), path.name).code)
        except Unreadable:
            return 1, False
        return -len(written.intersection(exercise.functions)), path.suffix.lower() == ".py"

    return sorted(files, key=rank)


def _as_gradescope(result: Result, heading: str) -> dict[str, Any]:
    notes = [f"Note on cell {note.cell}: {note.message}" for note in result.notes]
    return {
        "score": result.score or 0,
        "output": "\n\n".join(filter(None, [heading, result.message, *notes])),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": [
            {
                "name": check.name,
                "score": check.score,
                "max_score": check.max_score,
                "status": "passed" if check.status == "passed" else "failed",
                "output": check.message,
                "output_format": "text",
                # A hidden case's feedback is already safe to show.
                "visibility": "visible",
            }
            for check in result.checks
        ],
    }


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]), sys.argv[2])
    except UserError as error:
        sys.exit(str(error))
