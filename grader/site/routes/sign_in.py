"""Signing in and out, and the files that every page needs."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from grader.learning.sign_in import token_in
from grader.site import accounts
from grader.site.access import (
    DEAD_LINK,
    SignedIn,
    Visitor,
    cookie_name,
    is_https,
    not_found,
    require_same_origin,
    session_secret,
)
from grader.site.responses import assets, go_to, page
from grader.site.state import TheSite

router = APIRouter()


@router.get("/static/{name}")
async def static_file(name: str) -> Response:
    if name not in assets():
        raise not_found()
    content, kind = assets()[name]
    return Response(content, headers={"Cache-Control": "max-age=86400"}, media_type=kind)


@router.get("/sign-in")
def sign_in_page(request: Request, _: Visitor) -> Response:
    return page(request, "sign_in.html", problem="")


@router.post("/sign-in")
def sign_in(
    request: Request, site: TheSite, _: Visitor, token: Annotated[str, Form()] = ""
) -> Response:
    require_same_origin(request)
    secret = accounts.open_session(site.book, token_in(token))
    if secret is None:
        return page(request, "sign_in.html", 401, problem=DEAD_LINK)
    accounts.close_session(site.book, session_secret(request))
    response = go_to("/")
    response.set_cookie(
        cookie_name(request),
        secret,
        max_age=accounts.SESSION_SECONDS,
        secure=is_https(request),
        httponly=True,
        samesite="lax",
    )
    return response


@router.post("/sign-out")
def sign_out(request: Request, site: TheSite, _: SignedIn) -> Response:
    accounts.close_session(site.book, session_secret(request))
    response = go_to("/sign-in")
    response.delete_cookie(cookie_name(request), secure=is_https(request), httponly=True)
    return response
