"""What holds for every request: protective headers, and a bound on the body's size and delay."""

import asyncio

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from grader.learning.api import too_large

_UPLOADS = ("/submissions", "/api/submissions")
_FORM_BYTES = 256 << 10
_STALL_SECONDS = 60

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, upload_bytes: int) -> None:
        self._app, self._upload_bytes = app, upload_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_protected(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["type"] == "http":
            receive = self._bounded(scope, receive)
        await self._app(scope, receive, send_protected)

    def _bounded(self, scope: Scope, receive: Receive) -> Receive:
        """It raises inside the route that reads the body, so the refusal is an ordinary page."""
        if scope["path"] in _UPLOADS:
            limit, why = self._upload_bytes + _FORM_BYTES, too_large(self._upload_bytes)
        else:
            limit, why = _FORM_BYTES, f"A form can hold {_FORM_BYTES >> 10} KB at most."
        declared, seen = int(Headers(scope=scope).get("content-length", 0)), 0

        async def receive_bounded() -> Message:
            nonlocal seen
            if declared > limit:
                raise HTTPException(413, why)
            try:
                async with asyncio.timeout(_STALL_SECONDS):
                    message = await receive()
            except TimeoutError:
                raise HTTPException(408, "The upload stalled, so send it again.") from None
            seen += len(message.get("body", b""))
            if seen > limit:
                raise HTTPException(413, why)
            return message

        return receive_bounded
