"""Putting live objects into compiled code, where no global name can shadow or remove them."""

from collections.abc import Mapping
from types import CodeType


def bind_constants(code: CodeType, objects: Mapping[str, object]) -> CodeType:
    """Replace each string constant that is a key of `objects`, in nested code too."""

    def bound(constant: object) -> object:
        if isinstance(constant, CodeType):
            return bind_constants(constant, objects)
        return objects.get(constant, constant) if type(constant) is str else constant

    return code.replace(co_consts=tuple(map(bound, code.co_consts)))
