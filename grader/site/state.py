"""What every request works with."""

import hashlib
from typing import Annotated

from fastapi import Depends, Request

from grader.classroom.gradebook.book import Gradebook
from grader.site.allowance import Allowance
from grader.site.dispatch import Dispatcher
from grader.site.receiving import Limits, Receiver
from grader.site.score_rows import ScoreRows


class Site:
    def __init__(
        self, book: Gradebook, dispatcher: Dispatcher, limits: Limits, address: str
    ) -> None:
        self.book, self.dispatcher, self.limits, self.address = book, dispatcher, limits, address
        self.news = dispatcher.news
        self.receiver = Receiver(book, dispatcher, limits)
        self.score_rows = ScoreRows(book)
        # Browsers share cookies between a host's ports, and one host may serve several classes.
        self.cookie = "grade-" + hashlib.sha256(bytes(book.folder.resolve())).hexdigest()[:8]

    def allowance(self, student_id: int) -> Allowance:
        return Allowance(self.book, student_id, self.limits.attempts)


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def _site(request: Request) -> Site:
    return site_of(request)


TheSite = Annotated[Site, Depends(_site)]
