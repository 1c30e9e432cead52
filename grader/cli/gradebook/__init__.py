"""The commands that read or change a class's gradebook, and grade nothing."""

from grader.cli.gradebook.deadline import deadline_command
from grader.cli.gradebook.export import export_command
from grader.cli.gradebook.extend import extend_command
from grader.cli.gradebook.override import override_command

__all__ = ["deadline_command", "export_command", "extend_command", "override_command"]
