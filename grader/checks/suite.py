"""An exercise's checks, made concrete: every input drawn, and every check given its points."""

from collections import Counter
from typing import Any, TypeVar

from msgspec import Struct

from grader.checks.answers import Wrong, alike, expect_close
from grader.checks.case import Case
from grader.checks.drawing import Drawn, draw_examples
from grader.checks.key import Key
from grader.checks.show import brief
from grader.checks.task import Accepts, Fixed, Property, Task
from grader.core.course import Course, Exercise
from grader.core.errors import CourseError
from grader.core.result import Kind

# How an exercise's points divide. Within a pool the checks share equally.
_POOLS = {"example": 10, "invariant": 10, "agreement": 20, "hidden": 35, "rule": 5, "growth": 20}
_PRIVATE_POOLS = ("agreement", "hidden")

T = TypeVar("T")


class Trial(Struct):
    """A check's inputs for one variant, such as one method."""

    variant: str
    cases: list[Case]
    accepts: Accepts
    # For a property: what each case was drawn from, and the shrinking that has been seen.
    drawn: list[Drawn] = []
    shrink_paths: dict[int, list[Any]] = {}


class Planned(Struct):
    name: str
    kind: Kind
    pool: str
    graded: "Graded"
    source: Fixed | Property
    trials: list[Trial]
    points: float = 0.0

    @property
    def is_large(self) -> bool:
        return isinstance(self.source, Fixed) and self.source.is_large


class Graded(Struct, eq=False):
    """A graded function's task, with its key unless this is a learner's kit."""

    task: Task
    key: Key | None

    def case(self, values: dict[str, Any]) -> Case:
        if missing := [name for name in self.task.parameters if name not in values]:
            raise CourseError(
                f"An input for {self.task.signature} has {', '.join(values) or 'nothing'}, "
                f"and lacks {', '.join(missing)}."
            )
        return Case(self.task.parameters, values)

    def matches(self, answer: Any, expected: Any) -> None:
        ours, right = self.task.canonical(answer), self.task.canonical(expected)
        if isinstance(ours, (str, list)) and ours is not answer and not alike(ours, right):
            raise Wrong(f"Your answer amounts to {brief(ours)}; expected {brief(right)}.")
        expect_close(ours, right)

    def repeats_reference(self, answer: Any, expected: Any) -> None:
        if not alike(self.task.canonical(answer), self.task.canonical(expected)):
            raise Wrong("It differs from the reference's answer.")

    @property
    def accepts(self) -> Accepts:
        return (self.key and self.key.accepts) or self.matches


class Suite:
    def __init__(self, course: Course, exercise: Exercise, private_seed: str) -> None:
        self.exercise = exercise
        self.is_complete = course.has_reference
        self.public_seed = f"{course.seed} {exercise.id}"
        self.private_seed = f"{private_seed} {exercise.id}"
        tasks = {t.function: t for t in _declared(course, f"exercises.{exercise.id}", Task)}
        private = _declared(course, f"reference.{exercise.id}", Key) if self.is_complete else []
        if private and (course.root / "reference" / exercise.id / "mistakes.py").is_file():
            course.module(f"reference.{exercise.id}.mistakes")
        keys = {key.reference.__name__: key for key in private}
        for name in exercise.functions:
            if name not in tasks or (self.is_complete and name not in keys):
                wanted = "Key in reference" if name in tasks else "Task in exercises"
                raise CourseError(f"{name} has no {wanted}/{exercise.id}/checks.py.")
        self.functions = [Graded(tasks[name], keys.get(name)) for name in exercise.functions]
        self.checks = [check for graded in self.functions for check in self._plan(graded)]
        self._share_points()

    def title(self, graded: Graded, title: str) -> str:
        return f"{graded.task.function}: {title}" if len(self.functions) > 1 else title

    def _plan(self, graded: Graded) -> list[Planned]:
        task, key = graded.task, graded.key
        properties, cases = (key.properties, key.cases) if key else ([], [])
        return [
            *(self._fixed(graded, example, "example") for example in task.examples),
            *(self._drawn(graded, p, "invariant", self.public_seed) for p in task.invariants),
            *(self._drawn(graded, p, "agreement", self.private_seed) for p in properties),
            *(
                self._fixed(graded, case, "hidden")
                for case in sorted(cases, key=lambda c: c.is_large)
            ),
        ]

    def _fixed(self, graded: Graded, fixed: Fixed, kind: Kind) -> Planned:
        trials = []
        for variant in graded.task.variants(fixed.values):
            values = {**fixed.values, **variant}
            accepts = fixed.accepts or graded.accepts
            if kind == "example":
                by_variant = any(fixed.values.get(name) != variant[name] for name in variant)
                stored = fixed.expect[next(iter(variant.values()))] if by_variant else fixed.expect
                values["expected"], accepts = stored, graded.matches
            trials.append(Trial(variant_name(variant), [graded.case(values)], accepts))
        return Planned(self.title(graded, fixed.title), kind, kind, graded, fixed, trials)

    def _drawn(self, graded: Graded, rule: Property, pool: str, seed: str) -> Planned:
        drawn = draw_examples(rule.inputs, rule.examples, f"{seed} {rule.title}")
        if not isinstance(drawn[0].values, dict):
            raise CourseError(f'"{rule.title}": `inputs` must draw dicts of arguments by name.')
        trials = [
            Trial(
                variant_name(variant),
                [graded.case({**example.values, **variant}) for example in drawn],
                rule.accepts or graded.accepts,
                drawn,
            )
            for variant in graded.task.variants(drawn[0].values)
        ]
        return Planned(self.title(graded, rule.title), "property", pool, graded, rule, trials)

    def _share_points(self) -> None:
        """In thousandths, so that the parts add up exactly. A kit's checks keep their worth."""
        sizes = Counter(check.pool for check in self.checks)
        sizes.update(rule=1, growth=sum(bool(graded.task.scaling) for graded in self.functions))
        if not self.is_complete:
            sizes.update(_PRIVATE_POOLS)
        pools = [pool for pool in _POOLS if sizes[pool]]
        totals = _divide(round(self.exercise.points * 1000), [_POOLS[pool] for pool in pools])
        shares = {pool: _divide(total, [1] * sizes[pool]) for pool, total in zip(pools, totals)}
        for check in self.checks:
            check.points = shares[check.pool].pop() / 1000
        self.rule_points = shares["rule"][0] / 1000
        scaled = [graded for graded in self.functions if graded.task.scaling]
        self.growth_points = {graded: shares["growth"].pop() / 1000 for graded in scaled}


def variant_name(variant: dict[str, Any]) -> str:
    return "".join(map(str, variant.values()))


def _declared(course: Course, package: str, kind: type[T]) -> list[T]:
    module = course.module(f"{package}.checks")
    return [value for value in vars(module).values() if isinstance(value, kind)]


def _divide(total: int, weights: list[int]) -> list[int]:
    ends = [total * sum(weights[:i]) // sum(weights) for i in range(len(weights) + 1)]
    return [end - start for start, end in zip(ends, ends[1:])]
