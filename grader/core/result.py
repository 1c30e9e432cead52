"""The result of grading one submission. `result.schema.json` describes it as JSON."""

from typing import Literal

import msgspec
from msgspec import Struct

Kind = Literal["example", "hidden", "property", "rule", "complexity"]


class Dot(Struct, omit_defaults=True):
    x: float
    y: float
    colour: int | None = None
    shape: Literal["dot", "cross", "ring", "none"] = "dot"
    label: str = ""


class Line(Struct, omit_defaults=True):
    points: list[tuple[float, float]]
    colour: int | None = None
    alert: bool = False


class Panel(Struct, omit_defaults=True):
    """One picture, in the data's own coordinates."""

    title: str
    dots: list[Dot] = []
    lines: list[Line] = []
    same_scale: bool = False


class Detail(Struct, omit_defaults=True):
    """The parts of a failed check's message. A hidden case has only a reason and a hint."""

    reason: str
    hint: str = ""
    call: str = ""
    returned: str = ""
    expected: str = ""
    printed: str = ""
    panels: list[Panel] = []

    def labelled(self) -> list[tuple[str, str]]:
        parts = [
            ("Try", self.call),
            ("Returned", self.returned),
            ("A right answer", self.expected),
            ("Printed", self.printed),
        ]
        return [(label, text) for label, text in parts if text]

    def as_text(self) -> str:
        lines = [self.reason, *(f"{label}: {text}" for label, text in self.labelled())]
        return "\n".join([*lines, f"Hint: {self.hint}"] if self.hint else lines)


class Check(Struct):
    name: str
    kind: Kind
    status: Literal["passed", "failed", "skipped"]
    score: float
    max_score: float
    message: str = ""
    detail: Detail | None = None


class Mistake(Struct):
    """A known mistake that the submission's behaviour matches."""

    name: str
    title: str
    hint: str


class Complexity(Struct):
    verdict: Literal["within", "exceeds"]
    bound: str
    exponent: float
    cell: int | None = None
    line: int | None = None
    inputs: str = ""
    # (n, CPU seconds), measured on `inputs`.
    times: list[tuple[int, float]] = []
    reference_times: list[tuple[int, float]] = []


class Note(Struct):
    """Something that went wrong in a cell. It costs no marks."""

    cell: int
    message: str


class Result(Struct, kw_only=True):
    schema: Literal[1] = 1
    exercise: str | None
    title: str = ""
    status: Literal["graded", "unreadable", "error"]
    score: float | None = None
    max_score: float | None = None
    message: str = ""
    checks: list[Check] = []
    complexity: Complexity | None = None
    mistakes: list[Mistake] = []
    notes: list[Note] = []
    hidden_checks_remain: bool = False

    @property
    def exit_code(self) -> int:
        if self.status != "graded":
            return 2
        return 0 if self.score == self.max_score else 1

    def to_json(self) -> bytes:
        return msgspec.json.encode(self)

    @classmethod
    def from_json(cls, data: bytes | str) -> "Result":
        return msgspec.json.decode(data, type=cls)
