"""The instructor's view of the whole class: the table, the report and the exports."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from markupsafe import Markup
from pydantic import Field

from grader.classroom.output.exports import FORMATS, export
from grader.classroom.output.report import render_report, survey
from grader.site.access import require_instructor
from grader.site.middleware import POLICY
from grader.site.responses import download, page
from grader.site.state import Site, TheSite

router = APIRouter(prefix="/class", dependencies=[require_instructor])

_Maximum = Annotated[float, Field(gt=0, allow_inf_nan=False)]


@router.get("")
async def table(request: Request, site: TheSite, find: str = "", after: str = "") -> Response:
    version = await site.news.version_after(after)
    return await asyncio.to_thread(_table, request, site, find.strip(), version)


@router.get("/report")
def report_page(request: Request, site: TheSite) -> Response:
    whole = render_report(site.book, survey(site.book))
    style, main = _inside("style", whole), _inside("main", whole)
    response = page(request, "class_report.html", style=style, main=main)
    # The report draws its bars with inline styles.
    policy = POLICY.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'")
    response.headers["Content-Security-Policy"] = policy
    return response


@router.get("/report.html")
def report_file(site: TheSite) -> Response:
    return download(render_report(site.book, survey(site.book)).encode(), "report.html")


@router.get("/exports")
def exports_page(request: Request) -> Response:
    return page(request, "class_exports.html", formats=FORMATS)


@router.get("/export")
def export_file(
    request: Request,
    site: TheSite,
    format: str = "csv",
    exercise: Annotated[list[str] | None, Query()] = None,
    column: str = "",
    out_of: _Maximum | Literal[""] = "",
    zeros: bool = False,
    anyway: bool = False,
) -> Response:
    warnings: list[str] = []
    text = export(
        site.book,
        format,
        exercise,
        zeros,
        column=column.strip() or None,
        out_of=out_of or None,
        warn=warnings.append,
    )
    if warnings and not anyway:
        query = request.url.query
        return page(request, "class_export_warning.html", warnings=warnings, query=query)
    name = "grades.csv" if format == "csv" else f"grades-{format}.csv"
    return download(text.encode(), name, "text/csv")


def _inside(tag: str, html: str) -> Markup:
    """For a page of our own, in which all that learners wrote is escaped."""
    return Markup(html.partition(f"<{tag}")[2].partition(">")[2].partition(f"</{tag}>")[0])


def _table(request: Request, site: Site, find: str, version: int) -> Response:
    queued = len(site.dispatcher.turns)
    rows, wanted = site.score_rows.current(), find.casefold()
    return page(
        request,
        "class_table.html",
        rows=[row for row in rows if wanted in f"{row.student.key} {row.student.name}".casefold()],
        learners=len(rows),
        active=sum(row.submissions > 0 for row in rows),
        submissions=sum(row.submissions for row in rows),
        queued=queued,
        find=find,
        version=version,
    )
