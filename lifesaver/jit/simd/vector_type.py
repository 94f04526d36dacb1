"""What a vector is inside a kernel: one of LLVM's, which it splits over as many registers as the processor needs."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from lifesaver.jit.flat_array import FlatArray, item_pointer
from lifesaver.jit.simd.vectors import LANES, filled, load, nonzero_lanes, or_of_lanes, store, sum_of_lanes

_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, LANES)
_INSTRUCTIONS = {
    "and_": (operator.and_, operator.iand),
    "or_": (operator.or_, operator.ior),
    "xor": (operator.xor, operator.ixor),
    "add": (operator.add, operator.iadd),
    "mul": (operator.mul, operator.imul),
    "shl": (operator.lshift, operator.ilshift),
    "lshr": (operator.rshift, operator.irshift),
}


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("vector")


VECTOR, WORDS = VectorType(), FlatArray(types.uint64)


@register_model(VectorType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector_type: VectorType) -> None:
        super().__init__(manager, vector_type, _VECTOR)


def _as_vector(context: Any, builder: Any, value: Any, value_type: Any) -> Any:
    if value_type == VECTOR:
        return value
    return splat(builder, context.cast(builder, value, value_type, types.uint64), _VECTOR)


def splat(builder: Any, number: Any, vector: Any) -> Any:
    in_first_lane = builder.insert_element(vector(None), number, cgutils.int32_t(0))
    return builder.shuffle_vector(in_first_lane, vector(None), ir.VectorType(cgutils.int32_t, vector.count)(None))


def vector_pointer(context: Any, builder: Any, words: Any, start: Any, vector: Any = _VECTOR) -> Any:
    """To eight items of the array."""
    item_pointer(context, builder, words, builder.add(start, start.type(LANES - 1)))  # For its check of the index.
    return builder.bitcast(item_pointer(context, builder, words, start), vector.as_pointer())


def _load(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.load(vector_pointer(context, builder, *args), align=8)


def _store(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    words, start, vector = args
    builder.store(vector, vector_pointer(context, builder, words, start), align=8)
    return context.get_dummy_value()


def _filled(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _as_vector(context, builder, args[0], signature.args[0])


def _invert(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.not_(args[0])


def _reduce(operation: str, context: Any, builder: Any, signature: Any, args: Any) -> Any:
    name = f"llvm.vector.reduce.{operation}.v{LANES}i64"
    return builder.call(cgutils.get_or_insert_function(builder.module, ir.FunctionType(_WORD, [_VECTOR]), name), args)


def _nonzero_lanes(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    flags = builder.icmp_unsigned("!=", args[0], _VECTOR(None))
    return builder.zext(builder.bitcast(flags, ir.IntType(LANES)), _WORD)


def _operate(instruction: str, context: Any, builder: Any, signature: Any, args: Any) -> Any:
    left, right = (_as_vector(context, builder, *pair) for pair in zip(args, signature.args, strict=True))
    return getattr(builder, instruction)(left, right)


def define(function: Callable[..., Any], parameters: tuple[Any, ...], result: Any, lowering: Any) -> None:
    infer_global(function)(type("Template", (ConcreteTemplate,), {"cases": [result(*parameters)]}))
    lower_builtin(function, *parameters)(lowering)


define(load, (WORDS, types.int64), VECTOR, _load)
define(store, (WORDS, types.int64, VECTOR), types.none, _store)
define(filled, (types.uint64,), VECTOR, _filled)
define(sum_of_lanes, (VECTOR,), types.uint64, partial(_reduce, "add"))
define(or_of_lanes, (VECTOR,), types.uint64, partial(_reduce, "or"))
define(nonzero_lanes, (VECTOR,), types.int64, _nonzero_lanes)
define(operator.invert, (VECTOR,), VECTOR, _invert)
for _instruction, _operators in _INSTRUCTIONS.items():
    for _operator in _operators:
        for _other in VECTOR, types.uint64, types.int64:
            define(_operator, (VECTOR, _other), VECTOR, partial(_operate, _instruction))
        define(_operator, (types.uint64, VECTOR), VECTOR, partial(_operate, _instruction))
