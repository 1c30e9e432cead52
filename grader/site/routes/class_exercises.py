"""An instructor's work on whole exercises: deadlines and regrading."""

import asyncio
import logging
from collections import defaultdict
from functools import cache
from typing import Annotated, Literal
from zoneinfo import available_timezones

from fastapi import APIRouter, Form, Request, Response

from grader.classroom.gradebook.dates import parse_time, zone_named
from grader.classroom.gradebook.records import Rules
from grader.site.access import Instructor, NamedExercise, require_instructor
from grader.site.moves import latest_moves
from grader.site.responses import go_to, page
from grader.site.state import Site, TheSite

log = logging.getLogger(__name__)
router = APIRouter(prefix="/class", dependencies=[require_instructor])

_MOVES_SHOWN = 1000


@router.get("/exercises")
async def exercises_page(request: Request, site: TheSite, after: str = "") -> Response:
    version = await site.news.version_after(after)
    return await asyncio.to_thread(_exercises_page, request, site, version)


@router.get("/exercises/{exercise_id}")
def rules_page(request: Request, site: TheSite, exercise: NamedExercise) -> Response:
    every = site.book.rules()
    # A class is in one time zone, so the first exercise's is offered for the next.
    rules = every.get(exercise.id) or Rules(zone=next(iter(every.values()), Rules()).zone)
    return page(request, "class_rules.html", exercise=exercise, rules=rules, zones=_zones())


@router.post("/exercises/{exercise_id}")
def set_rules(
    site: TheSite,
    exercise: NamedExercise,
    by: Instructor,
    due: Annotated[str, Form()] = "",
    zone: Annotated[str, Form()] = "UTC",
    penalty: Annotated[float, Form()] = 0.0,
    max_penalty: Annotated[float, Form()] = 100.0,
    counts: Annotated[Literal["last", "best"], Form()] = "last",
) -> Response:
    zone = zone_named(zone[:100])
    deadline = parse_time(due, zone) if due else None
    site.book.set_rules(exercise.id, Rules(deadline, zone, penalty, max_penalty, counts))
    log.info("%r changed the rules of %s.", by, exercise.id)
    return go_to("/class/exercises", "saved")


@router.post("/exercises/{exercise_id}/regrade")
async def regrade_exercise(site: TheSite, exercise: NamedExercise) -> Response:
    await site.dispatcher.regrade({"exercise": exercise.id})
    return go_to("/class/exercises", "regrading")


@router.post("/regrade")
async def regrade_changed(site: TheSite) -> Response:
    await site.dispatcher.regrade()
    return go_to("/class/exercises", "regrading")


def _exercises_page(request: Request, site: Site, version: int) -> Response:
    # Counted first, so that the page which finds the queue empty has every result.
    queued = len(site.dispatcher.turns)
    scores = defaultdict(list)
    for row in site.score_rows.current():
        for exercise, score in row.scores.items():
            scores[exercise].append(score)
    return page(
        request,
        "class_exercises.html",
        scores=scores,
        rules=site.book.rules(),
        moves=latest_moves(site.book, _MOVES_SHOWN),
        queued=queued,
        version=version,
    )


@cache
def _zones() -> list[str]:
    return ["UTC", *sorted(zone for zone in available_timezones() if "/" in zone)]
