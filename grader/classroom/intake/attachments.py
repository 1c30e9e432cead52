"""Telling which notebooks a learner merely attached to their work on another exercise."""

from collections import defaultdict
from statistics import median_high

from grader.classroom.gradebook.records import Submission
from grader.classroom.intake.layouts import assignment_of

# By student id and exercise, in the order stored.
Attempts = dict[tuple[int, str | None], list[Submission]]


def attached(sent: list[Submission], attempts: Attempts) -> set[int]:
    """The ids of such files in one download. It needs no majority, so a small one will do."""
    parcels = defaultdict(list)
    for s in sent:
        if s.exercise:
            parcels[s.student_id, s.clock == "wall" and s.arrived_at, s.lms_id].append(s)
    mixed = [parcel for parcel in parcels.values() if len({s.exercise for s in parcel}) > 1]
    if not mixed:
        return set()
    exercises = {s.exercise for parcel in mixed for s in parcel}
    firsts: dict[str | None, list[Submission]] = defaultdict(list)
    for (_, exercise), own in attempts.items():
        if exercise in exercises:
            firsts[exercise] += [s for s in own if not s.is_misplaced][:1]
    ids = {s.id for s in sent}
    # The class handed these in elsewhere.
    old = {e for e, own in firsts.items() if 2 * sum(s.id in ids for s in own) <= len(own)}
    order = {(a, b) for a in old for b in old if _is_before(firsts[a], firsts[b])}
    found = set()
    for parcel in mixed:
        before = {
            s.id: [
                a for a in attempts[s.student_id, s.exercise] if a.id < s.id and not a.is_misplaced
            ]
            for s in parcel
        }
        meant = {
            s.exercise
            for s in parcel
            if assignment_of(s) and assignment_of(s) in map(assignment_of, before[s.id])
        }
        for s in parcel:
            if meant:
                is_extra = s.exercise in old - meant and bool(before[s.id])
            else:
                is_extra = any((s.exercise, other.exercise) in order for other in parcel)
            if is_extra and s.exercise != s.requested and not _is_second_try(s, before[s.id]):
                found.add(s.id)
    return found


def _is_before(one: list[Submission], other: list[Submission]) -> bool:
    """Given the class's first attempts at two exercises. Those set together are stored mingled."""
    if not (one and other):
        return False
    ids = [[s.id for s in own] for own in (one, other)]
    if median_high(ids[0]) >= min(ids[1]) and median_high(ids[1]) >= min(ids[0]):
        return False
    is_ranked = all(s.rank for s in (*one, *other))
    first, second = (
        median_high(s.rank if is_ranked else s.arrived_at for s in own) for own in (one, other)
    )
    return (first, min(ids[0])) < (second, min(ids[1]))


def _is_second_try(submission: Submission, before: list[Submission]) -> bool:
    """Nothing in a folder or a Canvas zip says what it is for, so better work in it counts."""
    if submission.lms_id or submission.clock != "none":
        return False
    is_saved_over = any((s.source, s.path) == (submission.source, submission.path) for s in before)
    return is_saved_over or all((s.score or 0) < (submission.score or 0) for s in before[-1:])
