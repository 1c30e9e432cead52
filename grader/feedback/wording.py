"""What the terminal and the page both say about a result."""

from grader.core.result import Check, Result


def points(value: float | None) -> str:
    return f"{value or 0:.3f}".rstrip("0").rstrip(".")


def with_explanations(result: Result) -> list[tuple[Check, bool]]:
    """Each check, and whether its detail says something that has not been said."""
    said, pairs = set(), []
    for check in result.checks:
        text = check.detail.as_text() if check.detail else ""
        pairs.append((check, text not in said and text not in result.message))
        said.add(text)
    return pairs


def advice(result: Result) -> str:
    failed = [check for check, is_new in with_explanations(result) if is_new]
    if len(failed) > 2 and failed[0].kind != "hidden":
        return "Start with the first failed check: the others may share its cause."
    return ""
