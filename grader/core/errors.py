"""Failures, named by whose fault they are."""


class UserError(Exception):
    """The request cannot be met. The message says why and what to do."""


class CourseError(UserError):
    """The course's own files are at fault."""


class Unreadable(UserError):
    """The submitted file is at fault."""


class GraderError(Exception):
    """The grader or its machine is at fault. This never becomes a learner's zero."""
