"""What lanes are inside a kernel: one of LLVM's vectors, as in `vector_type.py`."""

import operator
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from lifesaver.jit.flat_array import FlatArray
from lifesaver.jit.linker import host_features
from lifesaver.jit.simd import lanes
from lifesaver.jit.simd.vector_type import define, splat, vector_pointer

_COUNT = 4 * lanes.PIXELS
_BYTES, _SHORTS, _INTS = (ir.VectorType(ir.IntType(bits), _COUNT) for bits in (8, 16, 32))
_INSTRUCTIONS = {
    "add": (operator.add, operator.iadd),
    "sub": (operator.sub, operator.isub),
    "mul": (operator.mul, operator.imul),
    "shl": (operator.lshift, operator.ilshift),
    "ashr": (operator.rshift, operator.irshift),
}


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("lanes")


@register_model(LanesType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes_type: LanesType) -> None:
        super().__init__(manager, lanes_type, _SHORTS)


LANES = LanesType()
WORDS, PIXELS, LEVELS = (FlatArray(item) for item in (types.int64, types.uint32, types.uint8))


def _shuffled(builder: Any, vector: Any, sources: Iterable[int], other: Any = None) -> Any:
    chosen = [*sources]
    return builder.shuffle_vector(
        vector, vector if other is None else other, ir.VectorType(cgutils.int32_t, len(chosen))(chosen)
    )


def _chosen(comparison: str, builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.icmp_signed(comparison, left, right), left, right)


def _high_product(builder: Any, left: Any, right: Any) -> Any:
    # LLVM misses the instruction where it has moved one factor out of a loop.
    if "+avx512bw" in host_features():
        whole = ir.FunctionType(_SHORTS, [_SHORTS, _SHORTS])
        multiply = cgutils.get_or_insert_function(builder.module, whole, "llvm.x86.avx512.pmulh.w.512")
        return builder.call(multiply, [left, right])
    if "+avx2" in host_features():
        half = ir.VectorType(_SHORTS.element, _COUNT // 2)
        multiply = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(half, [half, half]), "llvm.x86.avx2.pmulh.w"
        )
        parts = range(half.count), range(half.count, _COUNT)
        low, high = (
            builder.call(multiply, [_shuffled(builder, each, part) for each in (left, right)]) for part in parts
        )
        return _shuffled(builder, low, range(_COUNT), high)
    product = builder.mul(builder.sext(left, _INTS), builder.sext(right, _INTS))
    return builder.trunc(builder.ashr(product, _INTS([16] * _COUNT)), _SHORTS)


def _binary(operation: Callable[..., Any], context: Any, builder: Any, signature: Any, args: Any) -> Any:
    numbers = (
        each if each.type == _SHORTS else splat(builder, builder.trunc(each, _SHORTS.element), _SHORTS) for each in args
    )
    return operation(builder, *numbers)


def _load_lanes(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.load(vector_pointer(context, builder, args[0], args[1], _SHORTS), align=8)


def _store_lanes(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    builder.store(args[2], vector_pointer(context, builder, args[0], args[1], _SHORTS), align=8)
    return context.get_dummy_value()


def _load_pixels(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.zext(builder.load(vector_pointer(context, builder, args[0], args[1], _BYTES), align=4), _SHORTS)


def _store_pixels(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kept = _chosen("<", builder, _chosen(">", builder, args[2], _SHORTS([0] * _COUNT)), _SHORTS([255] * _COUNT))
    builder.store(builder.trunc(kept, _BYTES), vector_pointer(context, builder, args[0], args[1], _BYTES), align=4)
    return context.get_dummy_value()


def _load_spread(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    levels = builder.load(
        vector_pointer(context, builder, args[0], args[1], ir.VectorType(_BYTES.element, lanes.PIXELS)), align=1
    )
    return builder.zext(_shuffled(builder, levels, (lane // 4 for lane in range(_COUNT))), _SHORTS)


def _repeated(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.bitcast(splat(builder, args[0], ir.VectorType(args[0].type, lanes.PIXELS)), _SHORTS)


def _last_lanes(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _shuffled(builder, args[0], (lane | 3 for lane in range(_COUNT)))


define(lanes.load_lanes, (WORDS, types.int64), LANES, _load_lanes)
define(lanes.store_lanes, (WORDS, types.int64, LANES), types.none, _store_lanes)
define(lanes.load_pixels, (PIXELS, types.int64), LANES, _load_pixels)
define(lanes.store_pixels, (PIXELS, types.int64, LANES), types.none, _store_pixels)
define(lanes.load_spread, (LEVELS, types.int64), LANES, _load_spread)
define(lanes.repeated, (types.int64,), LANES, _repeated)
define(lanes.last_lanes, (LANES,), LANES, _last_lanes)
_OPERATIONS: dict[Callable[..., Any], Callable[..., Any]] = {
    lanes.high_product: _high_product,
    lanes.at_least: partial(_chosen, ">"),
    lanes.at_most: partial(_chosen, "<"),
    **{function: getattr(ir.IRBuilder, name) for name, functions in _INSTRUCTIONS.items() for function in functions},
}
for _function, _operation in _OPERATIONS.items():
    for _operands in (LANES, LANES), (LANES, types.int64), (types.int64, LANES):
        define(_function, _operands, LANES, partial(_binary, _operation))
