"""Personal links, and the browser sessions that they open. Only hashes of either are stored."""

import hashlib
import secrets
import time
from typing import Literal, NamedTuple

from sqlalchemy import Executable, bindparam, delete, insert, select, update

from grader.classroom.gradebook.book import Gradebook
from grader.classroom.gradebook.records import Student
from grader.classroom.gradebook.tables import students
from grader.site.tables import links, sessions

SESSION_SECONDS = 30 * 24 * 60 * 60
_SESSIONS_PER_LINK = 20

_HOLDERS = select(links.c.id, links.c.instructor, students).select_from(links.outerjoin(students))
_LINK = select(links.c.id, links.c.token_hash)
# By whether the holder is an instructor. Built once, since a roster asks for thousands.
_LINK_OF = {
    True: _LINK.filter_by(instructor=bindparam("instructor")),
    False: _LINK.filter_by(student_id=bindparam("student_id")),
}
_BY_TOKEN = _HOLDERS.where(links.c.token_hash == bindparam("hash"))
_BY_SESSION = _HOLDERS.join(sessions, sessions.c.link_id == links.c.id).where(
    sessions.c.secret_hash == bindparam("hash"), sessions.c.expires_at > bindparam("now")
)

# A student, or an instructor's name.
Holder = Student | str
LinkState = Literal["none", "active", "revoked"]


class Account(NamedTuple):
    link_id: int
    name: str
    # None for an instructor.
    student: Student | None


def issue(book: Gradebook, holder: Holder) -> str:
    """A new token. The holder's old one stops working, and so do its sessions."""
    # Hexadecimal, so that no spreadsheet or command line takes it for a formula or an option.
    token = secrets.token_hex(20)
    _replace(book, holder, _hashed(token))
    return token


def revoke(book: Gradebook, holder: Holder) -> None:
    _replace(book, holder, None)


def link_state(book: Gradebook, holder: Holder) -> LinkState:
    with book.read() as connection:
        row = connection.execute(_LINK_OF[isinstance(holder, str)], _key(holder)).first()
    return "none" if row is None else "active" if row.token_hash else "revoked"


def instructors(book: Gradebook) -> list[str]:
    """Those whose link works."""
    query = select(links.c.instructor).where(
        links.c.instructor.is_not(None), links.c.token_hash.is_not(None)
    )
    with book.read() as connection:
        return list(connection.scalars(query))


def by_token(book: Gradebook, token: str) -> Account | None:
    return _find(book, _BY_TOKEN, hash=_hashed(token))


def by_session(book: Gradebook, secret: str) -> Account | None:
    return _find(book, _BY_SESSION, hash=_hashed(secret), now=time.time())


def open_session(book: Gradebook, token: str) -> str | None:
    """The secret for a cookie, or None if the token does not work."""
    secret = secrets.token_hex(32)
    with book.write() as connection:
        if not (account := by_token(book, token)):
            return None
        connection.execute(
            insert(sessions).values(
                secret_hash=_hashed(secret),
                link_id=account.link_id,
                expires_at=time.time() + SESSION_SECONDS,
            )
        )
        oldest = (
            select(sessions.c.secret_hash)
            .filter_by(link_id=account.link_id)
            .order_by(sessions.c.expires_at.desc())
            .offset(_SESSIONS_PER_LINK)
        )
        connection.execute(delete(sessions).where(sessions.c.secret_hash.in_(oldest)))
    return secret


def close_session(book: Gradebook, secret: str) -> None:
    with book.write() as connection:
        connection.execute(delete(sessions).filter_by(secret_hash=_hashed(secret)))


def form_key(secret: str) -> str:
    """What a session's forms carry, and another site cannot know."""
    return _hashed(f"form {secret}")


def _replace(book: Gradebook, holder: Holder, token_hash: str | None) -> None:
    values = {"token_hash": token_hash, "changed_at": time.time()}
    with book.write() as connection:
        link_id = connection.scalar(_LINK_OF[isinstance(holder, str)], _key(holder))
        if link_id is None:
            connection.execute(insert(links), {**_key(holder), **values})
        else:
            connection.execute(delete(sessions).filter_by(link_id=link_id))
            connection.execute(update(links).filter_by(id=link_id), values)


def _find(book: Gradebook, query: Executable, **values: object) -> Account | None:
    with book.read() as connection:
        row = connection.execute(query, values).first()
    if row is None:
        return None
    link_id, instructor, *columns = row
    if instructor is not None:
        return Account(link_id, instructor, None)
    student = Student(*columns)
    return Account(link_id, student.name or student.key, student)


def _key(holder: Holder) -> dict[str, object]:
    return {"instructor": holder} if isinstance(holder, str) else {"student_id": holder.id}


def _hashed(secret: str) -> str:
    # The secrets are long and random, so a slow, salted hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
