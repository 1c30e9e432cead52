"""What every pool offers."""

from abc import ABC, abstractmethod
from concurrent.futures import Future
from typing import NamedTuple, Self

from grader.core.result import Result


class Job(NamedTuple):
    data: bytes
    filename: str
    exercise: str | None

    def failed(self, cause: str) -> Result:
        message = f"The grader failed, so there is no score yet. {cause}"
        return Result(exercise=self.exercise, status="error", message=message)


class Pool(ABC):
    @property
    @abstractmethod
    def size(self) -> int:
        """How many submissions it grades at once."""

    @property
    def is_lost(self) -> bool:
        """Whether it will grade nothing more, so that a new one must take its place."""
        return False

    @abstractmethod
    def ready(self) -> None:
        """Wait until it has started. Raises `UserError` if it cannot confine learners' code."""

    @abstractmethod
    def submit(self, data: bytes, filename: str, exercise: str | None = None) -> Future[Result]:
        """First come, first served. Any failure arrives as a result with the status "error"."""

    @abstractmethod
    def close(self) -> None:
        """Stop at once. Unfinished futures are cancelled."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def settle(future: Future[Result], result: Result | None) -> None:
    """Finish a future, or cancel it for want of a result, and wake whoever waits for it."""
    if result is None:
        future.cancel()
    if future.set_running_or_notify_cancel() and result is not None:
        future.set_result(result)
