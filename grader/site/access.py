"""Who is asking, and what they may see. Pages go by a cookie, and the API by a token alone."""

import asyncio
import hmac
from collections.abc import AsyncIterator
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, HTTPException, Path, Request

from grader.classroom.gradebook.records import Student, Submission
from grader.core.course import Exercise
from grader.site import accounts
from grader.site.accounts import Account
from grader.site.state import Site, TheSite, site_of

Id = Annotated[int, Path(ge=0, lt=2**63)]

_NOT_FOUND = "There is no such page, or it is not yours to see."
_FOREIGN_FORM = "This form is out of date or came from another site. Reload the page and try again."
DEAD_LINK = "This link or token does not work: it is incomplete, or was revoked or replaced."


def not_found() -> HTTPException:
    return HTTPException(404, _NOT_FOUND)


def is_https(request: Request) -> bool:
    """A proxy may not say so, but a browser's own name for the site does."""
    address = urlsplit(site_of(request).address)
    is_public_host = request.headers.get("host") == address.netloc
    return request.url.scheme == "https" or (address.scheme == "https" and is_public_host)


def cookie_name(request: Request) -> str:
    # The prefix stops a neighbouring subdomain from planting a cookie of its own.
    return ("__Host-" if is_https(request) else "") + site_of(request).cookie


def session_secret(request: Request) -> str:
    return request.cookies.get(cookie_name(request), "")


def require_same_origin(request: Request) -> None:
    if fetched_from := request.headers.get("sec-fetch-site"):
        is_ours = fetched_from in ("same-origin", "none")
    else:
        origin = request.headers.get("origin")
        ours = (site_of(request).address, str(request.base_url).rstrip("/"))
        is_ours = origin is None or origin in ours
    if not is_ours:
        raise HTTPException(403, _FOREIGN_FORM)


async def _visitor(request: Request, site: TheSite) -> Account | None:
    secret = session_secret(request)
    account = await asyncio.to_thread(accounts.by_session, site.book, secret) if secret else None
    request.state.account = account
    return account


Visitor = Annotated[Account | None, Depends(_visitor)]


async def _signed_in(request: Request, site: TheSite, account: Visitor) -> AsyncIterator[Account]:
    """Every form passes through here, so no route can forget to check where one came from."""
    if account is None:
        nothing = " Nothing was sent." if request.method == "POST" else ""
        raise HTTPException(401, f"You are not signed in.{nothing}")
    if request.method != "POST":
        yield account
        return
    require_same_origin(request)
    async with site.receiver.uploading[account.link_id], request.form(max_files=1) as form:
        expected = accounts.form_key(session_secret(request))
        if not hmac.compare_digest(ascii(form.get("key")), ascii(expected)):
            raise HTTPException(403, _FOREIGN_FORM)
        yield account


SignedIn = Annotated[Account, Depends(_signed_in)]


async def _learner(account: SignedIn) -> Student:
    if account.student is None:
        raise HTTPException(403, "This is for learners, and you are signed in as an instructor.")
    return account.student


async def _instructor(account: SignedIn) -> str:
    if account.student is not None:
        raise HTTPException(403, "This is for instructors.")
    return account.name


async def _bearer(request: Request, site: TheSite) -> AsyncIterator[Student]:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    challenge = {"WWW-Authenticate": "Bearer"}
    if scheme.lower() != "bearer":
        raise HTTPException(401, "Send your token as `Authorization: Bearer TOKEN`.", challenge)
    account = await asyncio.to_thread(accounts.by_token, site.book, token.strip())
    if account is None:
        raise HTTPException(401, f"{DEAD_LINK} Ask your instructor for a new one.", challenge)
    student = await _learner(account)
    if request.method != "POST":
        yield student
        return
    async with site.receiver.uploading[account.link_id]:
        yield student


require_instructor = Depends(_instructor)
Learner = Annotated[Student, Depends(_learner)]
Instructor = Annotated[str, require_instructor]
Bearer = Annotated[Student, Depends(_bearer)]


def visible_submission(site: Site, student: Student | None, submission_id: int) -> Submission:
    """To a learner, another's looks just like one that does not exist. `None` is an instructor."""
    own = {"student_id": student.id} if student else {}
    for submission in site.book.submissions(id=submission_id, **own):
        return submission
    raise not_found()


def _student(site: TheSite, student_id: Id, _: Instructor) -> Student:
    for student in site.book.students(id=student_id):
        return student
    raise not_found()


async def _exercise(site: TheSite, exercise_id: str, _: SignedIn) -> Exercise:
    for exercise in site.book.course.exercises:
        if exercise.id == exercise_id:
            return exercise
    raise not_found()


NamedStudent = Annotated[Student, Depends(_student)]
NamedExercise = Annotated[Exercise, Depends(_exercise)]
