"""Turning templates and files into responses."""

import hashlib
from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import Any
from urllib.parse import quote
from zoneinfo import ZoneInfo

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from jinja2 import Environment

from grader.classroom.gradebook.dates import show_time
from grader.classroom.gradebook.records import Rules
from grader.classroom.gradebook.scoring import arrival, days_late
from grader.feedback.page import templates
from grader.learning.api import too_large
from grader.site.access import session_secret
from grader.site.accounts import form_key
from grader.site.state import site_of

# Named in the address by key, so that a link cannot put words of its own on a page.
_NOTICES = {
    "saved": "Saved.",
    "removed": "Removed.",
    "regrading": "Regrading. Each score stands until its new one arrives.",
    "revoked": "The link is revoked, and its browsers are signed out.",
}


def page(request: Request, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    site = site_of(request)
    shared = {
        "site": site,
        "course": site.book.course,
        "account": getattr(request.state, "account", None),
        "key": form_key(session_secret(request)),
        "path": request.url.path,
        "notice": _NOTICES.get(request.query_params.get("done", "")),
    }
    return HTMLResponse(_templates().get_template(template).render(shared | values), status)


def go_to(address: str, done: str = "") -> RedirectResponse:
    return RedirectResponse(f"{address}?done={done}" if done else address, 303)


def download(data: bytes, filename: str, kind: str = "application/octet-stream") -> Response:
    """Saved, and never shown: a learner's file could be a page with a script."""
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(filename, safe='')}",
        "Content-Security-Policy": "default-src 'none'; sandbox",
    }
    return Response(data, headers=headers, media_type=kind)


@cache
def assets() -> dict[str, tuple[bytes, str]]:
    """The content and type of each file under /static/."""
    own = files("grader.site") / "static"
    look = files("grader.feedback") / "templates" / "feedback.css"
    return {
        "site.css": (look.read_bytes() + (own / "site.css").read_bytes(), "text/css"),
        "site.js": ((own / "site.js").read_bytes(), "text/javascript"),
        "icon.svg": ((own / "icon.svg").read_bytes(), "image/svg+xml"),
    }


@cache
def _asset_address(name: str) -> str:
    return f"/static/{name}?v={hashlib.sha256(assets()[name][0]).hexdigest()[:10]}"


def _for_input(seconds: float | None, zone: str) -> str:
    if seconds is None:
        return ""
    return datetime.fromtimestamp(seconds, ZoneInfo(zone)).strftime("%Y-%m-%dT%H:%M")


def _exactly(seconds: float, zone: str) -> str:
    return datetime.fromtimestamp(seconds, ZoneInfo(zone)).strftime("%Y-%m-%d %H:%M:%S %Z")


@cache
def _templates() -> Environment:
    environment = templates("grader.site")
    environment.filters.update(when=show_time, exactly=_exactly, for_input=_for_input)
    environment.globals.update(
        asset=_asset_address,
        too_large=too_large,
        no_rules=Rules(),
        arrival=arrival,
        days_late=days_late,
    )
    return environment
