"""A learner's pages."""

import asyncio
import time

from fastapi import APIRouter, Request, Response
from starlette.datastructures import UploadFile

from grader.classroom.gradebook.records import Student
from grader.classroom.gradebook.scoring import grades
from grader.core.errors import UserError
from grader.site.access import Id, Learner, NamedExercise, SignedIn, Visitor, visible_submission
from grader.site.kit import blank_notebook, kit_zip
from grader.site.news import LIVE_SECONDS
from grader.site.responses import download, go_to, page
from grader.site.standing import settled, standing
from grader.site.state import Site, TheSite

router = APIRouter()


@router.get("/")
def home(request: Request, site: TheSite, account: Visitor) -> Response:
    if account is None or account.student is None:
        return go_to("/class" if account else "/sign-in")
    return page(
        request,
        "home.html",
        grades=grades(site.book, account.student.id),
        rules=site.book.rules(),
        now=time.time(),
    )


@router.get("/exercises/{exercise_id}")
def exercise_page(
    request: Request, site: TheSite, student: Learner, exercise: NamedExercise
) -> Response:
    found = standing(site, student, exercise.id)
    return page(request, "exercise.html", standing=found, now=time.time())


@router.post("/submissions")
async def submit(request: Request, site: TheSite, student: Learner) -> Response:
    form = await request.form()
    file = form.get("file")
    if not isinstance(file, UploadFile) or not file.filename:
        raise UserError("Choose a notebook to submit.")
    exercise = str(form.get("exercise", ""))
    submission = await site.receiver.admit(student, file.file, file.filename, exercise)
    return go_to(f"/submissions/{submission.id}")


@router.get("/submissions/{submission_id}")
async def attempt_page(
    request: Request, site: TheSite, account: SignedIn, submission_id: Id, after: str = ""
) -> Response:
    if account.student is None:
        return go_to(f"/class/submissions/{submission_id}")
    await settled(site, account.student, submission_id, LIVE_SECONDS if after else 0, after)
    return await asyncio.to_thread(_attempt_page, request, site, account.student, submission_id)


@router.get("/submissions/{submission_id}/file")
def submitted_file(site: TheSite, account: SignedIn, submission_id: Id) -> Response:
    submission = visible_submission(site, account.student, submission_id)
    return download(site.book.data(submission), submission.filename)


@router.get("/exercises/{exercise_id}/notebook")
def notebook(site: TheSite, exercise: NamedExercise) -> Response:
    return download(blank_notebook(site.book.course, exercise), f"{exercise.id}.ipynb")


@router.get("/kit")
def kit_page(request: Request, _: SignedIn) -> Response:
    return page(request, "kit.html")


@router.get("/kit.zip")
def kit(site: TheSite, _: SignedIn) -> Response:
    return download(kit_zip(site.book.course), "kit.zip", "application/zip")


def _attempt_page(request: Request, site: Site, student: Student, submission_id: int) -> Response:
    with site.book.read():
        submission = visible_submission(site, student, submission_id)
        result = site.book.result(submission_id)
        found = standing(site, student, submission.exercise or "")
    return page(request, "attempt.html", submission=submission, result=result, standing=found)
