"""The web application: its routes, and what each kind of failure looks like."""

import logging

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from grader.core.errors import GraderError, Unreadable, UserError
from grader.learning.api import Problem
from grader.site.access import not_found
from grader.site.allowance import NoAttemptsLeft
from grader.site.responses import page
from grader.site.routes import (
    api,
    class_exercises,
    class_learners,
    class_overview,
    learner,
    sign_in,
)
from grader.site.state import Site

log = logging.getLogger(__name__)

ROUTERS = [
    each.router for each in (api, sign_in, learner, class_overview, class_exercises, class_learners)
]
_OUR_FAULT = (
    "The site could not do that, through no fault of yours. If you were submitting and got no "
    "receipt, submit again. If it keeps happening, tell your instructor."
)


def build_app(site: Site) -> FastAPI:
    # FastAPI's own documentation pages load scripts from another host.
    app = FastAPI(openapi_url=None)
    app.state.site = site
    for router in ROUTERS:
        app.include_router(router)
    expected = (HTTPException, RequestValidationError, UserError, GraderError, ClientDisconnect)
    for kind in (*expected, Exception):
        app.add_exception_handler(kind, _refuse)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    status, message = _explain(error)
    if request.url.path.startswith("/api/"):
        problem = Problem("unreadable" if status in (413, 422) else "error", message)
        response = api.json_response(problem, status)
    elif status == 401:
        response = page(request, "sign_in.html", status, problem=message)
    else:
        response = page(request, "refusal.html", status, code=status, message=message)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _explain(error: Exception) -> tuple[int, str]:
    match error:
        case HTTPException(status_code=404):
            return 404, not_found().detail
        case HTTPException():
            return error.status_code, error.detail
        case RequestValidationError():
            first = error.errors()[0]
            if first["loc"][0] == "path":
                return _explain(not_found())
            return 400, f"`{first['loc'][1]}`: {first['msg']}."
        case Unreadable():
            return 422, str(error)
        case NoAttemptsLeft():
            return 429, str(error)
        case UserError():
            return 400, str(error)
        case ClientDisconnect():
            return 400, "The upload was cut off."
        case GraderError():
            log.error("%s", error)
            return 503, _OUR_FAULT
    return 500, _OUR_FAULT
