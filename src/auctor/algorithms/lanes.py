"""`LANES` floats as one value, for kernels. The compiler keeps it in vector registers, as it would not an array.

Places count floats from the start of a C-ordered float32 array, and are not checked. After changing this file, delete
the __pycache__ beside it: the disk cache of a kernel notices changes only in the kernel's own file.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, register_model

LANES = 32
CACHE_LINE = 64
LOOK_AHEAD = 32
"""How many entries early to ask memory for their weights."""

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic
"""Kernels call what it wraps without the first argument."""


class _LanesType(types.Type):
    pass


_LANES = _LanesType("auctor.Lanes")
register_model(_LanesType)(lambda manager, lanes_type: models.PrimitiveModel(manager, lanes_type, _VECTOR))


def _address(context: Any, builder: Any, signature: Any, arguments: Any, pointer_type: Any) -> Any:
    start = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    place = context.cast(builder, arguments[1], signature.args[1], types.uintp)
    return builder.bitcast(builder.gep(start, [place]), pointer_type)


@_intrinsic
def zeros(typing: Any) -> Any:
    return _LANES(), lambda *_: _VECTOR(None)


@_intrinsic
def load(typing: Any, array: Any, place: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments, _VECTOR.as_pointer()), align=4)

    return _LANES(array, place), build


@_intrinsic
def store(typing: Any, array: Any, place: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments, _VECTOR.as_pointer()), align=4)

    return types.none(array, place, lanes), build


@_intrinsic
def add_scaled(typing: Any, total: Any, scale: Any, lanes: Any) -> Any:
    """total + scale * lanes"""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(ir.Undefined), arguments[1], cgutils.int32_t(0))
        spread = builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, LANES)(None))
        return builder.fadd(arguments[0], builder.fmul(spread, arguments[2]))

    return _LANES(total, types.float32, lanes), build


@_intrinsic
def prefetch(typing: Any, array: Any, place: Any) -> Any:
    """Start to fetch the cache line that holds this place."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        takes = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, takes, "llvm.prefetch.p0")
        address = _address(context, builder, signature, arguments, cgutils.voidptr_t)
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])

    return types.none(array, place), build
