"""The messages between the judge and a worker.

Requests are pickled, since the judge is trusted. Replies are typed MessagePack of limited size,
since a worker is not.
"""

import struct
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

REQUEST_HEADER = struct.Struct("!Q")
# The lengths of a reply's message and of the array bytes after it.
REPLY_HEADER = struct.Struct("!II")
MAX_MESSAGE_BYTES = 1 << 20
MAX_ARRAY_BYTES = 16 << 20
SAMPLES = 12

Count = Annotated[int, Meta(ge=0)]


class Cell(Struct):
    """Code to run. `number` is its place in the notebook; 0 is code that the handout gives."""

    number: int
    source: str
    imports_only: bool = False
    # Set for code that already ran elsewhere, under this name, and is only here to be cited.
    filename: str = ""


class Program(Struct):
    """All that a worker needs in order to have the graded functions."""

    functions: tuple[str, ...]
    cells: list[Cell]
    forbidden: tuple[str, ...] = ()
    allowed: tuple[str, ...] = ()
    # Live functions, pickled, in place of running the cells.
    pickled: bytes = b""
    # The source of the course's public modules that `helpers` may load, by name.
    helpers: dict[str, str] = {}


class Load(Struct):
    program: Program
    # The (index of cell, line) of statements that had to be stopped before.
    skip: frozenset[tuple[int, int]]
    definitions_only: bool


class Call(Struct):
    """Call `function` on each pickled dict of arguments, stopping at an exception."""

    function: str
    payloads: list[bytes]
    # Off while measuring: neither keep the output nor look for changed arguments.
    observe: bool = True
    seed: int | None = None


class CountedCall(Struct):
    """Call with the instruments on.

    Stop early once site `watch` passes `max_work`, or the sites in `sample` have been timed.
    """

    function: str
    payload: bytes
    watch: int | None = None
    max_work: float = float("inf")
    sample: tuple[int, ...] = ()


Request = Load | Call | CountedCall


class Place(Struct, array_like=True):
    cell: Count
    line: Count


class Ready(Struct, tag=True):
    """Confined, and no learner's code has run yet."""


class Running(Struct, tag=True):
    index: Count
    line: Count
    is_import: bool = False


class Failure(Struct):
    """An exception, with the learner's frames alone, outermost first."""

    kind: str
    text: str
    places: list[Place]


class CellFailure(Struct):
    index: Count
    line: Count
    failure: Failure
    # The graded functions that a later line of the cell was to define.
    before: list[str]


class Loaded(Struct, tag=True):
    defined: list[str]
    stubs: list[str]
    failures: list[CellFailure]


class Returned(Struct, tag=True):
    value: bytes
    changed: list[str] = []
    printed: str = ""


class Raised(Struct, tag=True):
    failure: Failure
    printed: str = ""


class ReadyMade(Struct, tag=True):
    """The function called what entry `rule` of the program's `forbidden` names."""

    rule: Count


class Site(Struct, array_like=True):
    """What one loop or operation cost in one call."""

    id: Count
    place: Place
    text: str
    is_loop: bool
    hits: Count
    # Loop turns or items touched, for certain.
    work: Count
    # Items handed to code whose cost is unknown.
    guess: Count
    # Roughly the nanoseconds that a turn of the loop takes, or a hit apart from its items.
    weight: Count
    # Roughly the nanoseconds that each of those items takes.
    item_weight: Count
    # If it was sampled: (items handed over, nanoseconds) for its first hits.
    samples: list[tuple[Count, Count]]


class Counts(Struct, tag=True):
    """Sent before the outcome of a counted call, or alone if that was cut short."""

    sites: list[Site]
    cut_short: bool


Reply = Ready | Running | Loaded | Returned | Raised | ReadyMade | Counts

_decoder = msgspec.msgpack.Decoder(Reply)
_encode = msgspec.msgpack.Encoder().encode


def encode_reply(reply: Reply, arrays: bytes = b"") -> bytes:
    message = _encode(reply)
    return REPLY_HEADER.pack(len(message), len(arrays)) + message + arrays


def decode_reply(message: bytes) -> Reply:
    reply: Reply = _decoder.decode(message)
    return reply
