"""Answers as plain data: numbers, text, lists, dicts and numeric arrays."""

import array
import collections
import math
import numbers
from typing import Any

import msgspec
from msgspec.msgpack import Ext
from numpy import asarray, frombuffer, generic, ndarray

from grader.core.text import printable
from grader.core.wire import MAX_ARRAY_BYTES, MAX_MESSAGE_BYTES

_ARRAY, _OPAQUE = 1, 2
_DTYPES = {"b": "bool", "i": "int64", "u": "int64", "f": "float64"}
_layout = msgspec.msgpack.Decoder(tuple[str, tuple[int, ...], int])
_pack = msgspec.msgpack.encode


class Opaque(msgspec.Struct, frozen=True):
    """Something that is not plain data, known only by a description."""

    description: str

    def __repr__(self) -> str:
        return f"<{self.description}>"


def encode_value(value: object) -> tuple[bytes, bytes]:
    """Return the value's structure and its arrays' bytes."""
    arrays = bytearray()

    def convert(item: Any) -> Any:
        if isinstance(item, generic) and item.dtype.kind in _DTYPES:
            return float(item) if item.dtype.kind == "f" else item.item()
        if isinstance(item, ndarray) or hasattr(type(item), "to_numpy"):
            return convert_array(asarray(item))
        if isinstance(item, (range, collections.deque, array.array)):
            return list(item)
        for base, plain in ((numbers.Integral, int), (numbers.Real, float), (str, str.__str__)):
            if isinstance(item, base):
                return plain(item)  # type: ignore[arg-type]
        return _opaque(f"{type(item).__name__} object")

    def convert_array(item: Any) -> Any:
        if len(arrays) + item.size * 8 > MAX_ARRAY_BYTES:
            return _opaque(f"huge array of shape {item.shape}")
        if item.dtype.kind not in _DTYPES:
            return item.tolist()
        layout = (_DTYPES[item.dtype.kind], item.shape, len(arrays))
        arrays.extend(item.astype(layout[0], copy=False).tobytes())
        return Ext(_ARRAY, _pack(layout))

    try:
        structure = _pack(value, enc_hook=convert)
        if len(structure) < MAX_MESSAGE_BYTES - 8192:
            return structure, bytes(arrays)
        size = f" of {len(value)} items" if isinstance(value, (list, tuple, dict)) else ""
        problem = f"huge {type(value).__name__}{size}"
    except Exception:
        problem = f"{type(value).__name__} that is not plain data"
    return _pack(_opaque(problem)), b""


def decode_value(structure: bytes, arrays: bytes) -> Any:
    """The inverse of `encode_value`. Safe on any bytes: nonsense becomes an `Opaque`."""
    unread = len(arrays)

    def extension(code: int, data: memoryview) -> Any:
        nonlocal unread
        if code != _ARRAY:
            return Opaque(printable(bytes(data).decode(errors="replace"), 100))
        dtype, shape, offset = _layout.decode(data)
        if dtype not in _DTYPES.values() or any(not 0 <= n <= MAX_ARRAY_BYTES for n in shape):
            raise ValueError("not an array")
        if math.prod(max(n, 1) for n in shape) > MAX_ARRAY_BYTES:
            raise ValueError("too large")
        found = frombuffer(arrays, dtype, math.prod(shape), offset).reshape(shape)
        # Without this, many arrays could share the same bytes and multiply in a copy.
        unread -= found.nbytes
        if unread < 0:
            raise ValueError("overlapping arrays")
        return found

    try:
        return msgspec.msgpack.decode(structure, ext_hook=extension)
    except (msgspec.DecodeError, ValueError, TypeError, OverflowError, RecursionError):
        return Opaque("value that is not plain data")


def _opaque(description: str) -> Ext:
    return Ext(_OPAQUE, printable(description, 100).encode())
