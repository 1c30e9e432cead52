"""Giving a download's files their place among the attempts, once grading has told what they are."""

import hashlib
import time
from collections import Counter, defaultdict
from collections.abc import Iterator

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.listing import Listed
from grader.classroom.gradebook.records import Submission
from grader.classroom.gradebook.strays import is_few
from grader.classroom.intake.attachments import Attempts, attached


def place(book: Gradebook, listing: list[Listed], source: str) -> None:
    """Doing it twice changes nothing."""
    batch_of = {each.submission_id: each.batch for each in listing}
    with book.write():
        attempts: Attempts = defaultdict(list)
        everything: Attempts = defaultdict(list)
        batches = defaultdict(list)
        stored = book.submissions()
        listed = [submission for submission in stored if submission.id in batch_of]
        _assume_exercises(book, listed)
        for submission in listed:
            batches[batch_of[submission.id]].append(submission)
        for submission in stored:
            everything[submission.student_id, submission.exercise].append(submission)
            if submission.source:
                attempts[submission.student_id, submission.exercise].append(submission)
        present: Attempts = defaultdict(list)
        for sent in batches.values():
            misplaced = attached(sent, everything)
            rest = [submission for submission in sent if submission.id not in misplaced]
            misplaced |= {submission.id for submission in _misplaced(rest, attempts)}
            for submission in sent:
                if submission.id not in misplaced:
                    present[submission.student_id, submission.exercise].append(submission)
                    if submission.exercise and submission.is_misplaced is not False:
                        book.amend(submission, is_misplaced=False)
                # One that had its place in its own download keeps it if it turns up again.
                elif submission.is_misplaced is None:
                    book.amend(submission, is_misplaced=True)
        now, is_fresh = time.time(), _is_fresh(book, listing, source)
        for key, own in present.items():
            for submission in _overtaken(own, attempts[key], source, is_fresh):
                book.amend(submission, arrived_at=now)


def _assume_exercises(book: Gradebook, sent: list[Submission]) -> None:
    """A broken file does not say which exercise it is. Its name, or the rest of the class, may."""
    votes = Counter(s.exercise for s in sent if s.status == "graded")
    usual = [exercise for exercise, count in votes.items() if 3 * count >= 2 * votes.total()]
    for submission in sent:
        if submission.exercise is None and submission.status != "pending":
            path = submission.path.lower().replace("_", "-")
            guesses = [e.id for e in book.course.exercises if e.id in path] or usual
            if len(guesses) == 1:
                book.amend(submission, exercise=guesses[0])


def _misplaced(sent: list[Submission], attempts: Attempts) -> Iterator[Submission]:
    """Those of one download's files that answer an exercise which the download is not for."""
    senders = defaultdict(set)
    for submission in sent:
        if submission.exercise:
            senders[submission.exercise].add(submission.student_id)
    most = max(map(len, senders.values()), default=0)
    common = {exercise for exercise, who in senders.items() if 2 * len(who) > most}
    ids, places = {s.id for s in sent}, {s.path for s in sent}
    new, replaced = set(), set()
    for exercise in common:
        firsts = [attempts[student_id, exercise][0] for student_id in senders[exercise]]
        if 2 * sum(first.id in ids for first in firsts) > len(firsts):
            new.add(exercise)
        # In a folder that grows through the term, earlier work may be saved over.
        elif 2 * sum(first.path in places for first in firsts) > len(firsts):
            replaced.add(exercise)
    meant = new | replaced if new else common
    busy = {student_id for exercise in meant for student_id in senders[exercise]}
    for submission in sent:
        own = submission.exercise
        # With nothing new in it, a download may gather second tries at any exercises.
        if (
            own
            and own not in (*meant, submission.requested)
            and (new or submission.student_id in busy or is_few(len(senders[own]), most))
        ):
            yield submission


def _is_fresh(book: Gradebook, listing: list[Listed], source: str) -> bool:
    """Whether this download is graded for the first time. It is then noted."""
    ids = sorted(each.submission_id or 0 for each in listing)
    digest = hashlib.sha256(repr((source, ids)).encode()).hexdigest()[:16]
    seen = book.recall("downloads", list[str]) or []
    if digest not in seen:
        book.remember("downloads", [*seen, digest])
    return digest not in seen


def _overtaken(
    present: list[Submission], attempts: list[Submission], source: str, is_fresh: bool
) -> list[Submission]:
    """When a learner's undated files change, those that are there now are the last attempt."""
    undated = [s for s in present if s.clock == "none"]
    # In a folder of downloads, a file is still replaced by one that came later under its name.
    newest = dict(sorted((s.path, s.arrived_at) for s in undated))
    undated = [s for s in undated if s.arrived_at == newest[s.path]]
    gone = [s for s in attempts if s.clock == "none" and not s.is_misplaced and s not in present]
    is_back = any(
        other.source == source or (is_fresh and s.source != source and _has_returned(s, other))
        for s in undated
        for other in gone
        if other.arrived_at >= s.arrived_at
    )
    return undated if is_back or len({s.arrived_at for s in undated}) > 1 else []


def _has_returned(old: Submission, newer: Submission) -> bool:
    """Whether a stored file, met again in a new download, comes after the one that replaced it."""
    # The download may be only a copy of an old one, so the order is unknown and the better counts.
    is_better = (old.score or 0) > (newer.score or 0)
    return is_better and not old.rank and old.lms_id == newer.lms_id
