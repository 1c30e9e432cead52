"""The client of the submission site's API. It needs nothing that the learner's kit lacks."""

import time
from http.client import HTTPException
from pathlib import Path
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

import msgspec

from grader.core.errors import Unreadable, UserError
from grader.core.result import Result
from grader.grading.notebook import read_file
from grader.learning.api import Attempt, Overview, Problem, too_large
from grader.learning.sign_in import SignIn, is_loopback

T = TypeVar("T")

_POLL_SECONDS = 25
_SILENCE_SECONDS = 120


class Unreachable(UserError):
    """The site did not answer. It may in a moment."""


class _NoRedirects(HTTPRedirectHandler):
    """Following one would hand the token to wherever it points."""

    def redirect_request(self, *arguments: Any, **options: Any) -> None:
        return None


class Client:
    def __init__(self, sign_in: SignIn) -> None:
        self._server, self._token = sign_in.server, sign_in.token
        is_local = is_loopback(urlsplit(self._server).hostname)
        self.is_private = is_local or self._server.startswith("https:")
        self._opener = build_opener(_NoRedirects, ProxyHandler({} if is_local else None))

    def overview(self) -> Overview:
        return self._ask(Overview, "/api/me")

    def send(self, path: Path, exercise_id: str | None) -> Attempt:
        data = read_file(path)
        # Asked first, because a refusal in mid-upload arrives as a broken connection.
        limit = self.overview().max_upload_bytes
        if len(data) > limit:
            raise Unreadable(too_large(limit))
        query = urlencode({"filename": path.name, "exercise": exercise_id or ""}, errors="replace")
        try:
            return self._ask(Attempt, f"/api/submissions?{query}", data)
        except Unreachable as error:
            raise UserError(
                f"{error} No receipt came back, so submit again unless the site lists the attempt."
            ) from None

    def wait(self, attempt: Attempt, seconds: float) -> Attempt:
        """The attempt with its result, or one that says why there is none. Outlasts a restart."""
        end = time.monotonic() + seconds
        while attempt.result is None and (left := end - time.monotonic()) > 0:
            address = f"/api/submissions/{attempt.receipt.id}?wait={min(left, _POLL_SECONDS):.3f}"
            try:
                attempt = self._ask(Attempt, address)
            except Unreachable:
                time.sleep(1)
        attempt.result = attempt.result or Result(
            exercise=attempt.receipt.exercise,
            status="error",
            message="The submission is safely stored and still waits to be graded. Its result "
            f"will be at {self._server}/submissions/{attempt.receipt.id}",
        )
        return attempt

    def _ask(self, kind: type[T], address: str, body: bytes | None = None) -> T:
        headers = {
            "Authorization": f"Bearer {self._token}",
            "Content-Type": "application/octet-stream",
        }
        request = Request(self._server + address, body, headers)
        try:
            with self._opener.open(request, timeout=_SILENCE_SECONDS) as response:
                return msgspec.json.decode(response.read(), type=kind)
        except HTTPError as error:
            with error:
                raise self._refusal(error) from None
        except (OSError, HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise Unreachable(f"Cannot reach {self._server}: {cause}.") from None
        except msgspec.DecodeError:
            raise UserError(f"{self._server} does not answer like a submission site.") from None

    def _refusal(self, error: HTTPError) -> UserError:
        kind = Unreachable if error.code >= 500 else UserError
        try:
            problem = msgspec.json.decode(error.read(), type=Problem)
        except (msgspec.DecodeError, OSError, HTTPException):
            moved = error.headers.get("Location")
            advice = f"It points to {moved}: check --server." if moved else "Check the address."
            return kind(f"{self._server} answered {error.code} {error.reason}. {advice}")
        return (Unreadable if problem.status == "unreadable" else kind)(problem.message)
