"""Giving a download's files their place among the attempts, once grading has told what they are."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.listing import Listed
from grader.classroom.gradebook.records import Submission
from grader.classroom.gradebook.strays import is_few

# Those from downloads, by student id and exercise, in the order stored.
_Attempts = dict[tuple[int, str | None], list[Submission]]


def place(book: Gradebook, listing: list[Listed], source: str) -> None:
    """Doing it twice changes nothing."""
    batch_of = {each.submission_id: each.batch for each in listing}
    with book.write():
        attempts: _Attempts = defaultdict(list)
        batches = defaultdict(list)
        downloaded = book.downloaded()
        listed = [submission for submission in downloaded if submission.id in batch_of]
        _assume_exercises(book, listed)
        for submission in listed:
            batches[batch_of[submission.id]].append(submission)
        for submission in downloaded:
            attempts[submission.student_id, submission.exercise].append(submission)
        present: _Attempts = defaultdict(list)
        for sent in batches.values():
            misplaced = {submission.id for submission in _misplaced(sent, attempts)}
            for submission in sent:
                if submission.id not in misplaced:
                    present[submission.student_id, submission.exercise].append(submission)
                    if submission.exercise and submission.is_misplaced is not False:
                        book.amend(submission, is_misplaced=False)
                # One that had its place in its own download keeps it if it turns up again.
                elif submission.is_misplaced is None:
                    book.amend(submission, is_misplaced=True)
        now = time.time()
        for key, own in present.items():
            for submission in _overtaken(own, attempts[key], source):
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


def _misplaced(sent: list[Submission], attempts: _Attempts) -> Iterator[Submission]:
    """Those of one download's files that answer an exercise which the download is not for."""
    senders = defaultdict(set)
    for submission in sent:
        if submission.exercise:
            senders[submission.exercise].add(submission.student_id)
    most = max(map(len, senders.values()), default=0)
    common = {exercise for exercise, who in senders.items() if 2 * len(who) > most}
    ids, places = {s.id for s in sent}, {(s.source, s.path) for s in sent}
    new, replaced = set(), set()
    for exercise in common:
        firsts = [attempts[student_id, exercise][0] for student_id in senders[exercise]]
        if 2 * sum(first.id in ids for first in firsts) > len(firsts):
            new.add(exercise)
        # In a folder that grows through the term, earlier work may be saved over.
        elif 2 * sum((first.source, first.path) in places for first in firsts) > len(firsts):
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


def _overtaken(
    present: list[Submission], attempts: list[Submission], source: str
) -> list[Submission]:
    """When a learner's undated files change, those that are there now are the last attempt."""
    undated = [s for s in present if s.clock == "none"]
    times = {s.arrived_at for s in undated}
    gone = [s for s in attempts if s.source == source and s.clock == "none" and s not in present]
    is_back = any(s.arrived_at >= t for s in gone if not s.is_misplaced for t in times)
    return undated if len(times) > 1 or is_back else []
