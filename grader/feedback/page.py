"""Results as HTML that needs no other file and holds no script."""

from collections.abc import Sequence
from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from grader.core.result import Check, Result
from grader.core.text import printable
from grader.feedback import figures
from grader.feedback.wording import advice, points, with_explanations


@cache
def templates(*packages: str) -> Environment:
    """The feedback templates, beneath those in the `templates` folder of each given package."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in (*packages, "grader.feedback")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(points=points, prose=_prose, printable=printable)
    environment.globals.update(figures=figures, advice=advice, failures_first=_failures_first)
    return environment


def render_page(results: Sequence[Result], heading: str = "") -> str:
    return templates().get_template("feedback.html").render(results=results, heading=heading)


def render_fragment(result: Result) -> str:
    """With its own styles, for a notebook's output area."""
    return templates().get_template("fragment.html").render(result=result)


def _failures_first(result: Result) -> list[tuple[Check, bool]]:
    return sorted(with_explanations(result), key=lambda pair: pair[0].status != "failed")


def _prose(text: str) -> Markup:
    """Escape the text, and set what stands between backticks as code."""
    parts = printable(text).split("`")
    if len(parts) % 2 == 0:
        return escape(printable(text))
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(part) if i % 2 else part for i, part in enumerate(parts))
