"""Where people reach the site, which the gradebook remembers for their links."""

from urllib.parse import urlsplit

from grader.classroom.gradebook.book import Gradebook
from grader.core.errors import UserError
from grader.learning.sign_in import site_address

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 8000
_PUBLIC, _LISTENING, _LINKED = "site.url", "site.listening", "site.linked"


def address_of(book: Gradebook) -> str:
    """The one that was given, else where the site last listened, else where it will."""
    return book.setting(_PUBLIC) or book.setting(_LISTENING) or _local(DEFAULT_HOST, DEFAULT_PORT)


def link_start(book: Gradebook) -> str:
    """What goes before the token in a link that is about to be given out."""
    address = address_of(book)
    if address != linked_address(book):
        book.set_setting(_LINKED, address)
    # Browsers send what follows "#" to no server, so no proxy can log it.
    return f"{address}/sign-in#"


def linked_address(book: Gradebook) -> str | None:
    """Where the latest link points."""
    return book.setting(_LINKED)


def set_public(book: Gradebook, url: str) -> None:
    address = site_address(url)
    if urlsplit("//" + url.strip().split("://")[-1]).path.strip("/"):
        raise UserError(
            f"The site needs a host name of its own, such as {address}, and cannot live under a "
            "path: other pages of that host could act as whoever is signed in."
        )
    book.set_setting(_PUBLIC, address)


def set_listening(book: Gradebook, host: str, port: int) -> str:
    book.set_setting(_LISTENING, address := _local(host, port))
    return address


def _local(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
