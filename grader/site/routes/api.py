"""The JSON API that `grade submit` uses."""

import asyncio
from datetime import UTC, datetime
from tempfile import SpooledTemporaryFile
from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, Request, Response

from grader.classroom.gradebook.records import Rules, Student, Submission
from grader.classroom.gradebook.scoring import arrival, days_late, grades
from grader.core.errors import UserError
from grader.learning.api import Attempt, Overview, Progress, Receipt
from grader.site.access import Bearer, Id, visible_submission
from grader.site.standing import settled
from grader.site.state import Site, TheSite

router = APIRouter(prefix="/api")

_LONGEST_WAIT_SECONDS = 50
_IN_MEMORY_BYTES = 1 << 20


@router.get("/me")
def overview(site: TheSite, student: Bearer) -> Response:
    own = {grade.exercise: grade for grade in grades(site.book, student.id)}
    allowance, course = site.allowance(student.id), site.book.course
    progress = [
        Progress(
            exercise.id,
            exercise.title,
            None if (due := own[exercise.id].due) is None else datetime.fromtimestamp(due, UTC),
            own[exercise.id].score,
            exercise.points,
            allowance.left(exercise.id),
        )
        for exercise in course.exercises
    ]
    return json_response(Overview(course.title, student.key, site.limits.upload_bytes, progress))


@router.post("/submissions")
async def submit(
    request: Request, site: TheSite, student: Bearer, filename: str = "", exercise: str = ""
) -> Response:
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise UserError("Send the file itself as the body, not a form: curl --data-binary @FILE.")
    with SpooledTemporaryFile(_IN_MEMORY_BYTES) as file:
        async for chunk in request.stream():
            file.write(chunk)
        submission = await site.receiver.admit(student, file, filename, exercise)
    response = json_response(await asyncio.to_thread(_attempt, site, student, submission.id), 202)
    response.headers["Location"] = f"/api/submissions/{submission.id}"
    return response


@router.get("/submissions")
def receipts(site: TheSite, student: Bearer) -> Response:
    return json_response(_receipts(site, student, site.book.submissions(student_id=student.id)))


@router.get("/submissions/{submission_id}")
async def attempt(
    site: TheSite, student: Bearer, submission_id: Id, wait: Annotated[float, Query(ge=0)] = 0
) -> Response:
    await settled(site, student, submission_id, min(wait, _LONGEST_WAIT_SECONDS))
    return json_response(await asyncio.to_thread(_attempt, site, student, submission_id))


def json_response(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def _attempt(site: Site, student: Student, submission_id: int) -> Attempt:
    with site.book.read():
        submission = visible_submission(site, student, submission_id)
        [receipt] = _receipts(site, student, [submission])
        result = None if submission.status == "pending" else site.book.result(submission_id)
        return Attempt(receipt, result, site.allowance(student.id).left(submission.exercise))


def _receipts(site: Site, student: Student, own: list[Submission]) -> list[Receipt]:
    every_rule, extensions = site.book.rules(), site.book.extensions(student_id=student.id)

    def receipt(submission: Submission) -> Receipt:
        exercise = submission.exercise or ""
        rules = every_rule.get(exercise, Rules())
        return Receipt(
            submission.id,
            student.key,
            submission.exercise,
            submission.filename,
            datetime.fromtimestamp(arrival(submission, rules), UTC),
            submission.sha256,
            days_late(submission, rules, extensions.get((student.id, exercise))) > 0,
        )

    return list(map(receipt, own))
