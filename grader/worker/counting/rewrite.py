"""Rewriting a syntax tree so that each loop and operation goes through a probe."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from grader.worker.counting import probes
from grader.worker.counting.tally import PROBE_NANOSECONDS, Tally

_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.MatMult: operator.matmul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.BitAnd: operator.and_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


class Rewriter(ast.NodeTransformer):
    """Each probe appears in the tree as a placeholder string, a key of `self.objects`."""

    def __init__(
        self, new_tally: Callable[[Any, bool], Tally], call_probe: Callable[[Tally], Any]
    ) -> None:
        self.objects: dict[str, object] = {}
        self._new_tally = new_tally
        self._call_probe = call_probe
        self._probes_in_body = 0

    def _call(self, function: object, at: Any, *args: ast.expr) -> ast.expr:
        placeholder = f"\0probe {len(self.objects)}"
        self.objects[placeholder] = function
        self._probes_in_body += 1
        callee = ast.copy_location(ast.Constant(placeholder), at)
        return ast.copy_location(ast.Call(callee, list(args), []), at)

    def _tally(self, node: ast.AST) -> Tally:
        return self._new_tally(node, False)

    def _visit_body(self, node: ast.AST) -> Callable[[], ast.expr]:
        """Rewrite a loop or function, and return a maker of calls that count its turns."""
        outside, self._probes_in_body = self._probes_in_body, 1
        self.generic_visit(node)
        tally = self._new_tally(node, True)
        tally.weight = self._probes_in_body * PROBE_NANOSECONDS
        self._probes_in_body = outside
        return lambda: self._call(tally.tick, node)

    def _unpacked(self, value: ast.expr) -> ast.expr:
        return self._call(probes.passing(self._tally(value)), value, value)

    def _count_turns(self, node: Any) -> ast.AST:
        tick = self._visit_body(node)
        node.body.insert(0, ast.copy_location(ast.Expr(tick()), node))
        return node  # type: ignore[no-any-return]

    visit_For = visit_While = visit_FunctionDef = _count_turns

    def _leave(self, node: ast.AST) -> ast.AST:
        return node

    # Patterns admit no calls, and annotations do no work.
    visit_MatchValue = visit_MatchMapping = visit_arg = visit_Constant = visit_Name = _leave

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        tick = self._visit_body(node)
        node.body = ast.copy_location(ast.BoolOp(ast.And(), [tick(), node.body]), node)
        return node

    def _count_items(self, node: Any) -> ast.AST:
        tick = self._visit_body(node)
        for loop in node.generators:
            loop.ifs.insert(0, tick())
        return node  # type: ignore[no-any-return]

    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = _count_items

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        probe = probes.binary(self._tally(node), _OPERATORS[type(node.op)])
        return self._call(probe, node, node.left, node.right)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Not) or isinstance(node.operand, ast.Constant):
            return node
        return self._unpacked(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        kind, sides = type(node.ops[0]), (node.left, node.comparators[0])
        if len(node.ops) > 1 or kind in (ast.Is, ast.IsNot):
            return node
        if kind in _OPERATORS:
            return self._call(probes.binary(self._tally(node), _OPERATORS[kind]), node, *sides)
        found = self._call(probes.membership(self._tally(node)), node, *sides)
        return found if kind is ast.In else ast.copy_location(ast.UnaryOp(ast.Not(), found), node)

    def visit_Slice(self, node: ast.Slice) -> ast.AST:
        self.generic_visit(node)
        nothing = ast.copy_location(ast.Constant(None), node)
        ends = (node.lower, node.upper, node.step)
        return self._call(slice, node, *(end or nothing for end in ends))

    def visit_Subscript(self, node: ast.Subscript, updating: bool = False) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            return self._call(probes.reading(self._tally(node)), node, node.value, node.slice)
        node.value = self._call(probes.targeting(self._tally(node), updating), node, node.value)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        value = self.visit(node.value)
        if isinstance(node.target, ast.Subscript):
            self.visit_Subscript(node.target, updating=True)
        if current := _reread(node.target):
            probe = probes.in_place(self._tally(node), repeats=isinstance(node.op, ast.Mult))
            node.value = self._call(probe, node, current, value)
        else:
            node.value = self._unpacked(value)
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        if len(node.targets) == 1 and isinstance(target := node.targets[0], ast.Subscript):
            # In the order that Python evaluates them.
            parts = [self.visit(part) for part in (node.value, target.value, target.slice)]
            store = self._call(probes.storing(self._tally(target)), target, *parts)
            return ast.copy_location(ast.Expr(store), node)
        self.generic_visit(node)
        if any(isinstance(part, ast.Starred) for part in getattr(node.targets[0], "elts", ())):
            node.value = self._unpacked(node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        node.func = self._call(self._call_probe(self._tally(node)), node, node.func)
        return node

    def visit_Starred(self, node: ast.Starred) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = self._unpacked(node.value)
        return node

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        self.generic_visit(node)
        node.value = self._call(probes.formatting(self._tally(node.value)), node, node.value)
        return node

    def visit_YieldFrom(self, node: ast.YieldFrom) -> ast.AST:
        self.generic_visit(node)
        node.value = self._call(probes.delegating(self._tally(node)), node, node.value)
        return node

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        self.generic_visit(node)
        pairs = zip(node.keys, node.values)
        node.values = [value if key else self._unpacked(value) for key, value in pairs]
        return node


def _reread(target: ast.expr) -> ast.expr | None:
    """An expression for the target's present value, if reading it twice is harmless."""
    if isinstance(target, ast.Name):
        return ast.copy_location(ast.Name(target.id, ast.Load()), target)
    if isinstance(target, ast.Attribute) and (owner := _reread(target.value)):
        return ast.copy_location(ast.Attribute(owner, target.attr, ast.Load()), target)
    return None
