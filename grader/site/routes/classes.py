"""The instructor's view of the whole class: the table, the report and the exports."""

import asyncio

from fastapi import APIRouter, Request, Response

from grader.classroom.gradebook.scoring import grades
from grader.classroom.output import report
from grader.classroom.output.exports import FORMATS, export
from grader.site.access import require_instructor
from grader.site.guard import POLICY
from grader.site.pages import download, page
from grader.site.score_rows import score_rows
from grader.site.state import Site, TheSite

router = APIRouter(prefix="/class", dependencies=[require_instructor])


@router.get("")
async def table(request: Request, site: TheSite, find: str = "", after: str = "") -> Response:
    version = await site.news.version_after(after)
    return await asyncio.to_thread(_table, request, site, find.strip(), version)


@router.get("/report")
def report_page(request: Request, site: TheSite) -> Response:
    response = page(request, "report.html", **report.report_values(site.book))
    # The report draws its bars with inline styles.
    policy = POLICY.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'")
    response.headers["Content-Security-Policy"] = policy
    return response


@router.get("/report.html")
def report_file(site: TheSite) -> Response:
    return download(report.render_report(site.book).encode(), "report.html")


@router.get("/exports")
def exports_page(request: Request) -> Response:
    return page(request, "class_exports.html", formats=FORMATS)


@router.get("/export")
def export_file(
    request: Request,
    site: TheSite,
    format: str = "csv",
    exercise: str = "",
    zeros: bool = False,
    anyway: bool = False,
) -> Response:
    warnings: list[str] = []
    text = export(site.book, format, exercise or None, zeros, warn=warnings.append)
    if warnings and not anyway:
        return page(
            request, "class_export_warning.html", warnings=warnings, query=request.url.query
        )
    name = "-".join(filter(None, ["grades", exercise, "" if format == "csv" else format]))
    return download(text.encode(), f"{name}.csv", "text/csv")


def _table(request: Request, site: Site, find: str, version: int) -> Response:
    queued = len(site.dispatcher.turns)
    with site.book.read():
        students, everything = site.book.students(), grades(site.book)
    found = [s for s in students if find.casefold() in f"{s.key} {s.name}".casefold()]
    return page(
        request,
        "class_table.html",
        rows=score_rows(site.book.course, found, everything),
        learners=len(students),
        active=len({grade.student.id for grade in everything if grade.attempts}),
        submissions=sum(len(grade.attempts) for grade in everything),
        queued=queued,
        find=find,
        version=version,
    )
