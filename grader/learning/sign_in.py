"""Which site `grade submit` talks to, and with which token."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

import click
import msgspec
from msgspec import Struct

from grader.core.errors import UserError

_HOW = "Run `grade submit --sign-in` and paste your personal link"


class SignIn(Struct, frozen=True):
    server: str
    token: str


def site_address(url: str) -> str:
    """The scheme, host and port of an address as people type or paste it."""
    url = url.strip()
    try:
        parts = urlsplit(url if "://" in url else f"//{url}")
        scheme = parts.scheme or ("http" if is_loopback(parts.hostname) else "https")
        if scheme in ("http", "https") and parts.port != 0 and _is_host(parts.netloc):
            return f"{scheme}://{parts.netloc.lower()}"
    except ValueError:
        pass
    # The text is not repeated: it may hold a token.
    raise UserError("That is not a site's address. It looks like https://grades.example.edu.")


def is_loopback(host: str | None) -> bool:
    return host in ("localhost", "127.0.0.1", "::1")


def token_in(text: str) -> str:
    """A token, from itself or from the personal link that ends with it."""
    return text.rpartition("#")[2].strip(" \t\r\n\"'<>")


def from_text(text: str, server: str | None) -> SignIn:
    token = token_in(text)
    if not re.fullmatch(r"[\w-]+", token, re.ASCII):
        raise UserError("That is not a token or a personal link. Copy the whole link again.")
    if not server and "#" not in text:
        raise UserError(
            f"Which site? Pass --server URL, or set GRADE_SERVER. Or sign in once: {_HOW}."
        )
    return SignIn(site_address(server or text.strip(" \"'<")), token)


def find_sign_in(server: str | None) -> SignIn | None:
    saved = _saved()
    if given := os.environ.get("GRADE_TOKEN", "").strip():
        return from_text(
            given, server or (saved[-1].server if saved and "#" not in given else None)
        )
    # A saved token goes only to the site that it was saved for.
    return next(
        (s for s in reversed(saved) if not server or s.server == site_address(server)), None
    )


def not_signed_in() -> UserError:
    return UserError(f"You are not signed in to this site. {_HOW}, or set GRADE_TOKEN.")


def save(sign_in: SignIn) -> Path:
    """Keep it beside those for other sites, where only this user can read it."""
    kept = [other for other in _saved() if other.server != sign_in.server]
    path = _path()
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(msgspec.json.encode([*kept, sign_in]))
    return path


def _saved() -> list[SignIn]:
    try:
        return msgspec.json.decode(_path().read_bytes(), type=list[SignIn])
    except (FileNotFoundError, msgspec.DecodeError):
        return []


def _path() -> Path:
    return Path(click.get_app_dir("grader"), "sign-in.json")


def _is_host(text: str) -> bool:
    return bool(re.fullmatch(r"([\w.-]+|\[[\da-fA-F:]+\])(:\d+)?", text, re.ASCII))
