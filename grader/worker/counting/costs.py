"""What a call into a built-in or a library costs.

A cost is either certain, or a guess: the size of what was handed over. A guess can nominate a
line, but only a measurement can confirm it.
"""

import bisect
import math
from collections import deque
from collections.abc import Callable
from typing import Any

from numpy import generic, ndarray, ufunc

from grader.worker.counting.sizes import (
    CONTAINERS,
    SEQUENCES,
    fresh_size,
    full_size,
    is_table,
    nested_size,
    size,
    table_of,
)

# (receiver, args, kwargs, result) -> (certain, guess)
Cost = Callable[[Any, tuple[Any, ...], dict[str, Any], Any], tuple[int, int]]


def _names(words: str) -> frozenset[str]:
    return frozenset(words.split())


_FREE = _names("""
    len range isinstance issubclass int float bool round divmod pow slice enumerate iter next
    reversed print type id super locals globals vars getattr setattr hasattr callable object
    append appendleft popleft popitem get setdefault add discard keys values items clear
    move_to_end heappush heappop heapreplace heappushpop bisect bisect_left bisect_right
    choice itemgetter attrgetter methodcaller partial defaultdict __getitem__ __setitem__
""")
# These take every item of their first argument.
CONSUMERS = _names("""
    min max sum sorted list tuple set frozenset dict deque Counter OrderedDict fromkeys heapify
    extend extendleft update difference_update join fsum prod dist sumprod mean fmean median
    bytes bytearray fromiter shuffle
""")
_WHOLE_RECEIVER = _names("copy count sort reverse remove most_common difference")
_BOTH_SIDES = _names("union symmetric_difference")
_READS_ALL = _names("""
    min max amin amax argmin argmax nanmin nanmax nanargmin nanargmax idxmin idxmax sum nansum
    prod mean nanmean average median nanmedian std var ptp percentile quantile norm count_nonzero
    nonzero flatnonzero argwhere where sort argsort lexsort partition argpartition unique
    bincount isin in1d setdiff1d intersect1d union1d array_equal allclose isclose cumsum clip
    fill copyto putmask place tolist tobytes flatten stack vstack hstack concatenate
    sort_values nsmallest nlargest mask shuffle vdot reduce accumulate reduceat
""")
# These cost what they make, which is nothing if that is a view.
_MAKES_ITS_RESULT = _names("""
    take_along_axis put put_along_axis item diagonal diag trace shape ndim size
    asarray asanyarray ascontiguousarray atleast_1d atleast_2d reshape ravel view transpose
    squeeze swapaxes moveaxis expand_dims broadcast_to flip astype unravel_index ix_ at
    fill_diagonal array copy zeros ones full zeros_like ones_like full_like eye identity arange
    linspace delete append insert repeat tile pad roll outer kron tri triu tril triu_indices
    tril_indices triu_indices_from tril_indices_from indices meshgrid column_stack block diff
    round nan_to_num squareform
""")
_CUBIC_IN_A_SIDE = _names("eig eigh eigvals eigvalsh svd inv pinv det cholesky floyd_warshall")
_STANDARD_HOMES = _names("""
    builtins collections _collections heapq _heapq bisect _bisect math statistics itertools
    functools _functools operator _operator random
""")


def cost_of(function: Any, receiver: Any) -> Cost | None:
    """How to charge for calling `function`; None if it takes constant time."""
    name = getattr(function, "__name__", "")
    home = getattr(function, "__module__", None) or type(receiver).__module__
    if isinstance(function, ufunc):
        return _product if name == "matmul" else _reads_all
    if is_table(receiver) or home.startswith(("numpy", "scipy", "sklearn")):
        return _array_cost(name, home)
    if home == "copy":
        measure = full_size if name == "deepcopy" else size
        return lambda receiver, args, kwargs, result: (measure(result), 0)
    if isinstance(receiver, CONTAINERS) or home in _STANDARD_HOMES:
        return _standard_cost(name, receiver, home)
    return _unknown


def _standard_cost(name: str, receiver: Any, home: str) -> Cost | None:
    if name == "pop":
        return _pop if isinstance(receiver, list) else None
    if name in _FREE or type(receiver) is range or (name == "remove" and isinstance(receiver, set)):
        return None
    if name in CONSUMERS:
        return _sums if name == "sum" else _consumes
    if name in ("remove", "insert") and isinstance(receiver, deque):
        return _unknown
    if receiver is not None and name in _WHOLE_RECEIVER | _BOTH_SIDES:
        others = name in _BOTH_SIDES
        return lambda receiver, args, *_: (size(receiver) + others * sum(map(size, args)), 0)
    if home == "math":
        return None
    return _SPECIAL.get(name, _unknown)


def _array_cost(name: str, home: str) -> Cost | None:
    if name in ("empty", "empty_like"):
        return None
    if name in ("dot", "matmul", "inner"):
        return _product
    if name == "matrix_power":
        return lambda *call: _factorises(*call) if abs(call[1][1]) > 1 else (0, 0)
    if name == "einsum":
        return _einsum
    if name in _CUBIC_IN_A_SIDE:
        return _factorises
    if name in ("cdist", "pdist", "distance_matrix", "pairwise_distances"):
        return _all_pairs
    if name in ("convolve", "correlate") and home.startswith("numpy"):
        return _convolves
    if name == "tensordot":
        return _contracts
    if name in ("take", "compress", "searchsorted"):
        return _picks
    if name in _READS_ALL:
        return _reads_all
    return _makes_result if name in _MAKES_ITS_RESULT else _unknown


def _operands(receiver: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Any, ...]:
    return (receiver, *args, *kwargs.values())


def _unknown(receiver: Any, args: Any, kwargs: Any, result: Any) -> tuple[int, int]:
    holder = table_of(receiver)
    parts = result if type(result) is tuple and len(result) <= 4 else (result,)
    return 0, max(map(nested_size, (holder, *parts, *_operands(receiver, args, kwargs))))


def _reads_all(receiver: Any, args: Any, kwargs: Any, result: Any) -> tuple[int, int]:
    largest = 0
    for operand in _operands(receiver, args, kwargs):
        if type(operand) is ndarray:
            largest = max(largest, operand.size)
        elif isinstance(operand, (list, tuple)) and operand and size(operand[0]):
            largest = max(largest, sum(map(nested_size, operand)))
        else:
            largest = max(largest, size(operand))
    return max(largest, result.size if isinstance(result, ndarray) else 0), 0


def _makes_result(receiver: Any, args: Any, kwargs: Any, result: Any) -> tuple[int, int]:
    operands = _operands(receiver, args, kwargs)
    converted = 0
    for item in operands:
        if isinstance(item, list):
            converted += nested_size(item)
        elif hasattr(item, "__array__") and not isinstance(item, (ndarray, generic, type)):
            # What a table hands out may be its own storage, which only a measurement can tell.
            return _unknown(receiver, args, kwargs, result)
    return max(converted, fresh_size(result, operands)), 0


def _picks(receiver: Any, args: Any, kwargs: Any, result: Any) -> tuple[int, int]:
    """These may first copy an array that is not laid out row by row, such as a transpose."""
    arrays = [item for item in _operands(receiver, args, kwargs) if isinstance(item, ndarray)]
    cost = _makes_result if all(array.flags.c_contiguous for array in arrays) else _unknown
    return cost(receiver, args, kwargs, result)


def _product(receiver: Any, args: Any, kwargs: Any, result: Any) -> tuple[int, int]:
    left, right = (receiver, *args)[:2] if is_table(receiver) else args[:2]
    return product_size(left, right, result), 0


def product_size(left: Any, right: Any, result: Any) -> int:
    shared = left.shape[-1] if size(left) and size(right) and is_table(left) else 1
    # A product does several multiplications in the time that a plain pass takes for one item.
    return max(size(result) * shared // 4, size(left), size(right), size(result))


def _factorises(receiver: Any, args: Any, kwargs: Any, result: Any) -> tuple[int, int]:
    return size(args[0]) * min(args[0].shape[-2:]), 0


def _all_pairs(receiver: Any, args: Any, kwargs: Any, result: Any) -> tuple[int, int]:
    return size(result) * len(args[0][0]), 0


def _convolves(receiver: Any, args: Any, kwargs: Any, result: Any) -> tuple[int, int]:
    return size(result) * min(size(args[0]), size(args[1])), 0


def _contracts(receiver: Any, args: Any, kwargs: Any, result: Any) -> tuple[int, int]:
    """The summed axes are in both operands, and every other axis in one and in the result."""
    return math.isqrt(size(args[0]) * size(args[1]) * max(1, size(result))), 0


def _einsum(receiver: Any, args: Any, kwargs: Any, result: Any) -> tuple[int, int]:
    if not isinstance(args[0], str) or "." in args[0] or kwargs.get("optimize"):
        return _unknown(receiver, args, kwargs, result)
    if len(args) == 2 and isinstance(result, ndarray) and not fresh_size(result, args):
        return 0, 0
    lengths: dict[str, int] = {}
    for letters, operand in zip(args[0].replace(" ", "").split("->")[0].split(","), args[1:]):
        lengths.update(zip(letters, getattr(operand, "shape", ())))
    return math.prod(lengths.values()), 0


def _consumes(receiver: Any, args: Any, kwargs: Any, result: Any) -> tuple[int, int]:
    first = args[0] if args else ()
    # `tuple(t)` is t itself, and `max(a, b, key=len)` is one of the two.
    count = len(first) if size(first) and id(result) not in map(id, args) else 0
    return count, 0


def _sums(receiver: Any, args: Any, kwargs: Any, result: Any) -> tuple[int, int]:
    """A sum of rows adds each whole, and a sum of lists copies the growing result each time."""
    count = len(args[0]) if size(args[0]) else 0
    return count * max(1, size(result) // 2), 0


def _pop(receiver: Any, args: Any, kwargs: Any, result: Any) -> tuple[int, int]:
    return shifted(receiver, args[0] if args else -1), 0


def shifted(items: Any, position: int) -> int:
    """How many items move when a list gains or loses one at `position`."""
    return max(0, int(-position - 1 if position < 0 else len(items) - position))


def _insort(receiver: Any, args: Any, kwargs: Any, result: Any) -> tuple[int, int]:
    key = kwargs.get("key")
    position = bisect.bisect(args[0], key(args[1]) if key else args[1], key=key)
    return shifted(args[0], position), 0


def _smaller_side(receiver: Any, args: Any, kwargs: Any, result: Any) -> tuple[int, int]:
    if result is not False and args and isinstance(args[0], SEQUENCES):
        return len(args[0]), 0
    return min(map(size, (receiver, *args))), 0


def _second_argument(receiver: Any, args: Any, kwargs: Any, result: Any) -> tuple[int, int]:
    return size(args[1]), 0


_SPECIAL: dict[str, Cost] = {
    "index": lambda _, args, kwargs, result: (0 if args[1:] else result, 0),
    "insert": lambda receiver, args, kwargs, result: (shifted(receiver, args[0]), 0),
    "abs": lambda receiver, args, kwargs, result: (size(result), 0),
    **dict.fromkeys(("str", "repr"), lambda _, args, kwargs, result: (size(result) // 20, 0)),
    **dict.fromkeys(("insort", "insort_left", "insort_right"), _insort),
    **dict.fromkeys(("intersection", "isdisjoint", "issubset", "issuperset"), _smaller_side),
    **dict.fromkeys(("nsmallest", "nlargest", "reduce"), _second_argument),
}
