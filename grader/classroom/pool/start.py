"""Choosing a pool from a command's options."""

import os
from collections.abc import Iterable
from pathlib import Path

from grader.classroom.pool.base import Pool
from grader.classroom.pool.local import LocalPool
from grader.classroom.pool.process import Setup
from grader.core.course import Course


def start_pool(
    course: Course,
    *,
    jobs: int | None = None,
    cluster: str | None = None,
    secrets: Iterable[Path] = (),
    unconfined: bool = False,
    warm: Iterable[str] = (),
) -> Pool:
    """A local pool starts in the background. It prepares the `warm` exercises while idle."""
    if cluster:
        from grader.classroom.pool.cluster import ClusterPool

        return ClusterPool(course, cluster, unconfined)
    setup = Setup(course.root, tuple(path.resolve() for path in secrets), unconfined, tuple(warm))
    return LocalPool(setup, jobs or usable_cores())


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
