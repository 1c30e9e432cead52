"""A result as text for a terminal."""

import textwrap

from click import style

from grader.core.result import Check, Result
from grader.core.text import printable
from grader.feedback.wording import advice, points, with_explanations

_MARKS = {"passed": ("✓", "green"), "failed": ("✗", "red"), "skipped": ("-", "yellow")}


def render_terminal(result: Result, width: int = 100) -> str:
    """With colours, which `click.echo` drops when it is not writing to a terminal."""

    def block(text: str, indent: int = 0) -> list[str]:
        """Prose is wrapped. A line to paste and a line of source are not."""
        lines = []
        for line in printable(text).split("\n"):
            whole = line.startswith(("Try: ", "  "))
            lines += (
                [line] if whole else textwrap.wrap(line, width - indent, break_on_hyphens=False)
            )
        return [" " * indent + line for line in lines]

    if result.status != "graded":
        return "\n".join([style("Not graded.", bold=True), *block(result.message)])
    lines = [style(f"{result.title} ({result.exercise})", bold=True), ""]
    for check, explain in with_explanations(result):
        lines.append(_heading(check))
        if check.detail and explain:
            lines += block(check.detail.as_text(), 6)
    for note in result.notes:
        lines += ["", style(f"Note on cell {note.cell}", fg="yellow"), *block(note.message, 2)]
    for mistake in result.mistakes:
        lines += ["", style("Likely cause", bold=True, fg="cyan"), *block(mistake.hint, 2)]
    for text in filter(None, [advice(result), result.message]):
        lines += ["", *block(text)]
    label = "Public checks" if result.hidden_checks_remain else "Score"
    total = f"{label}: {points(result.score)} / {points(result.max_score)}"
    return "\n".join(
        [*lines, "", style(total, bold=True, fg="red" if result.exit_code else "green")]
    )


def _heading(check: Check) -> str:
    mark, colour = _MARKS[check.status]
    worth = f"{points(check.score)}/{points(check.max_score)}" if check.max_score else ""
    kind = style(f"{check.kind:<10}", dim=True)
    return f"  {style(mark, fg=colour)} {printable(check.name):<52} {kind} {worth}".rstrip()
