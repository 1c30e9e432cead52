"""Tries to get a wrong grade: mutate each reference, and see that the broken ones lose marks.

python benchmarks/mutants.py [ID...]

A mutant that keeps full marks is tried on many further inputs. If it is wrong on one, it escaped.
"""

import argparse
import ast
import copy
from contextlib import closing

from msgspec.structs import replace

from grader.checks.drawing import draw_examples
from grader.checks.judging import judge
from grader.core.course import Limits, bundled_root, load_course
from grader.core.wire import Cell, Program
from grader.grading.grader import Grader
from grader.growth.inputs import all_series
from grader.sandbox.launcher import Launcher
from grader.sandbox.learner import Learner
from grader.sandbox.policy import Policy

SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
OPPOSITES = {"min": "max", "argmin": "argmax", "minimum": "maximum", "sum": "mean", "any": "all"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
DROPPABLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Continue, ast.Break, ast.If)
FURTHER_EXAMPLES = 400


def changes_to(node):
    """Each is (field, new value)."""
    if isinstance(node, (ast.BinOp, ast.AugAssign, ast.BoolOp)):
        yield from (("op", other()) for other in SWAPS.get(type(node.op), ()))
    if isinstance(node, ast.Compare):
        yield from (("ops", [other(), *node.ops[1:]]) for other in SWAPS.get(type(node.ops[0]), ()))
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield "value", not node.value
    elif isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
        yield from (("value", node.value + step) for step in (1, -1))
    if isinstance(node, ast.Attribute) and node.attr in OPPOSITES:
        yield "attr", OPPOSITES[node.attr]
    if isinstance(getattr(node, "body", None), list):
        for i, statement in enumerate(node.body):
            is_docstring = isinstance(statement, ast.Expr) and type(statement.value) is ast.Constant
            if isinstance(statement, DROPPABLE) and not is_docstring:
                yield "body", [*node.body[:i], ast.Pass(), *node.body[i + 1 :]]


def mutants(source):
    tree = ast.parse(source)
    for index, node in enumerate(ast.walk(tree)):
        for field, value in changes_to(node):
            mutant = copy.deepcopy(tree)
            setattr(list(ast.walk(mutant))[index], field, value)
            yield ast.unparse(mutant)


def further_cases(suite):
    """Each property's inputs from another seed, and each family's at several sizes."""
    for check in suite.checks:
        if check.kind == "property":
            drawn = draw_examples(check.source.inputs, FURTHER_EXAMPLES, "further")
            for variant in check.graded.task.variants(drawn[0].values):
                cases = [check.graded.case({**example.values, **variant}) for example in drawn]
                yield check.graded, check.trials[0].accepts, cases
    for graded in suite.growth_points:
        for series in all_series(suite, graded):
            cases = [series.fresh_case(step, 9 + i) for step in range(-1, 4) for i in range(3)]
            yield graded, graded.accepts, cases


def is_ever_wrong(launcher, program, further):
    with closing(Learner(launcher, program, [], Limits(total_seconds=600))) as learner:
        for graded, accepts, cases in further:
            outcomes = learner.call(graded.task.function, [case.payload for case in cases])
            if any(judge(learner, graded, *pair, accepts) for pair in zip(cases, outcomes)):
                return True
    return False


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*")
    course = replace(load_course(bundled_root()), limits=Limits(call_seconds=0.4))
    exercises = [course.exercise(name) for name in parser.parse_args().ids] or course.exercises
    print(f"{'':<22}{'mutants':>10}{'lost marks':>12}{'still right':>13}{'ESCAPED':>10}")
    with Grader(course) as grader, closing(Launcher(Policy((), 2048))) as launcher:
        for exercise in exercises:
            source = (course.root / "reference" / exercise.id / "solution.py").read_text()
            original, made = ast.unparse(ast.parse(source)), list(dict.fromkeys(mutants(source)))
            given = [Cell(0, c.source) for c in grader.handout(exercise).code if "given" in c.tags]
            further = list(further_cases(grader.marking(exercise).suite))
            programs = [Program(exercise.functions, [*given, Cell(1, text)]) for text in made]
            results = [grader.grade_program(exercise, program) for program in programs]
            assert all(result.status == "graded" for result in results)
            kept = [program for program, result in zip(programs, results) if not result.exit_code]
            escaped = [program for program in kept if is_ever_wrong(launcher, program, further)]
            counts = len(made), len(made) - len(kept), len(kept) - len(escaped), len(escaped)
            print("{:<22}{:>10}{:>12}{:>13}{:>10}".format(exercise.id, *counts), flush=True)
            for program in escaped:
                lines = zip(original.split("\n"), program.cells[-1].source.split("\n"))
                print("    escaped: {} -> {}".format(*next(p for p in lines if p[0] != p[1])))


if __name__ == "__main__":
    main()
