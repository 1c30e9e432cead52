"""An instructor's work on one learner: their link, code, overrides, extensions and attempts."""

import logging
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response

from grader.classroom.gradebook.dates import parse_time
from grader.classroom.gradebook.handouts import handout
from grader.classroom.gradebook.records import Rules, Student, Submission
from grader.classroom.gradebook.scoring import grades
from grader.core.errors import Unreadable, UserError
from grader.grading.notebook import parse_notebook
from grader.site import accounts
from grader.site.access import (
    Id,
    Instructor,
    NamedExercise,
    NamedStudent,
    require_instructor,
    visible_submission,
)
from grader.site.address import link_start
from grader.site.allowance import set_extra
from grader.site.responses import go_to, page
from grader.site.standing import Standing, standing
from grader.site.state import Site, TheSite

log = logging.getLogger(__name__)
router = APIRouter(prefix="/class", dependencies=[require_instructor])

Text = Annotated[str, Form()]
_MARK = "/learners/{student_id}/{exercise_id}"


@router.get("/learners/{student_id}")
def learner_page(request: Request, site: TheSite, student: NamedStudent) -> Response:
    return _learner_page(request, site, student)


@router.post("/learners/{student_id}/link")
def reissue(request: Request, site: TheSite, student: NamedStudent, by: Instructor) -> Response:
    link = link_start(site.book) + accounts.issue(site.book, student)
    log.info("%r issued a link for %r.", by, student.key)
    return _learner_page(request, site, student, link)


@router.post("/learners/{student_id}/revoke")
def revoke(site: TheSite, student: NamedStudent, by: Instructor) -> Response:
    accounts.revoke(site.book, student)
    log.info("%r revoked the link of %r.", by, student.key)
    return go_to(f"/class/learners/{student.id}", "revoked")


@router.get(_MARK)
def mark_page(
    request: Request, site: TheSite, student: NamedStudent, exercise: NamedExercise
) -> Response:
    found = standing(site, student, exercise.id)
    return _mark_page(request, site, found, found.grade.counted)


@router.get("/submissions/{submission_id}")
def submission_page(request: Request, site: TheSite, submission_id: Id) -> Response:
    submission = visible_submission(site, None, submission_id)
    [student] = site.book.students(id=submission.student_id)
    return _mark_page(request, site, standing(site, student, submission.exercise or ""), submission)


@router.post(f"{_MARK}/override")
def override(
    site: TheSite,
    student: NamedStudent,
    exercise: NamedExercise,
    by: Instructor,
    score: Annotated[float | None, Form()] = None,
    comment: Text = "",
    remove: Text = "",
) -> Response:
    if not remove and (score is None or not comment.strip()):
        raise UserError("An override needs a score, and a comment that tells the learner why.")
    score = None if remove else score
    site.book.set_override(student.id, exercise.id, score, comment.strip())
    log.info("%r set the override of %r in %s to %s.", by, student.key, exercise.id, score)
    return _back(student, exercise.id, "removed" if remove else "saved")


@router.post(f"{_MARK}/extension")
def extend(
    site: TheSite,
    student: NamedStudent,
    exercise: NamedExercise,
    by: Instructor,
    until: Text = "",
    remove: Text = "",
) -> Response:
    rules = site.book.rules().get(exercise.id, Rules())
    due = None if remove else parse_time(until, rules.zone)
    if due is not None and rules.due is not None and due <= rules.due:
        raise UserError("An extension must end after the class's deadline.")
    site.book.set_extension(student.id, exercise.id, due)
    log.info("%r changed the extension of %r in %s.", by, student.key, exercise.id)
    return _back(student, exercise.id, "removed" if remove else "saved")


@router.post(f"{_MARK}/attempts")
def allow_more(
    site: TheSite, student: NamedStudent, exercise: NamedExercise, extra: Annotated[int, Form()] = 0
) -> Response:
    set_extra(site.book, student.id, exercise.id, extra)
    return _back(student, exercise.id, "saved")


@router.post(f"{_MARK}/regrade")
async def regrade(site: TheSite, student: NamedStudent, exercise: NamedExercise) -> Response:
    await site.dispatcher.regrade({"student_id": student.id, "exercise": exercise.id})
    return _back(student, exercise.id, "regrading")


def _back(student: Student, exercise_id: str, done: str) -> Response:
    return go_to(f"/class/learners/{student.id}/{exercise_id}", done)


def _learner_page(request: Request, site: Site, student: Student, link: str = "") -> Response:
    return page(
        request,
        "class_learner.html",
        student=student,
        grades=grades(site.book, student.id),
        rules=site.book.rules(),
        link_state=accounts.link_state(site.book, student),
        link=link,
    )


def _mark_page(
    request: Request, site: Site, found: Standing, submission: Submission | None
) -> Response:
    values: dict[str, Any] = {"result": None, "cells": []}
    if submission:
        values["result"] = site.book.result(submission.id)
        with suppress(Unreadable):
            values["cells"] = parse_notebook(site.book.data(submission), submission.filename).code
    handed_out = handout(site.book.course, found.exercise).code if found.exercise else []
    given = {cell.source.strip() for cell in handed_out}
    return page(
        request, "class_mark.html", standing=found, submission=submission, given=given, **values
    )
