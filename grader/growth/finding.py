"""Evidence that a solution grows faster than its bound, and how to tell the learner."""

from msgspec import Struct

from grader.checks.explain import source_line
from grader.core.text import power, printable
from grader.core.wire import Program, Site
from grader.growth.inputs import Series


class Finding(Struct):
    series: Series
    exponent: float
    # The costly site, and the exponent of how often it runs. Timing alone names no site.
    site: Site | None = None
    hits_exponent: float = 0.0

    def explain(self, program: Program) -> str:
        bound, where = self.series.bound, f"It shows on {self.series.description}."
        # Caches steepen times, so timing alone claims no more than the next power.
        total = max(bound + 1, round(self.exponent) if self.site else 0)
        ending = f"so this grows as {power(total)}; the bound is {power(bound)}. {where}"
        line = source_line(program, self.site.place) if self.site else None
        if not self.site or line is None:
            factor = 2**self.exponent
            return f"Each time n doubles, your function takes {factor:.1f} times as long, {ending}"
        # The excerpt comes from the worker, so it is used only if the notebook really has it.
        excerpt = self.site.text if self.site.text and self.site.text in line else line
        excerpt = excerpt.partition("  #")[0]
        place = self.site.place
        cited = f"cell {place.cell}, line {place.line}, `{printable(excerpt, 80)}`,"
        hits = min(total, max(0, round(self.hits_exponent)))
        if self.site.is_loop or hits == total:
            return f"{cited} runs about {power(total)} times, {ending}"
        if hits == 0:
            return f"{cited} handles about {power(total)} numbers, {ending}"
        each = power(total - hits)
        return (
            f"{cited} runs about {power(hits)} times and reads {each} numbers each time, {ending}"
        )
