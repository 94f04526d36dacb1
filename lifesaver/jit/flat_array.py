"""What an array is inside a kernel: an address and a length. Numba's own arrays would wrap each index."""

import operator
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from lifesaver.jit.definition import BAD_ARRAY, BAD_INDEX, CHECK_BOUNDS
from lifesaver.jit.intrinsics import call_kernel, lowest_bit, prefetch, stream, stream_doubled

_LINE = 16  # The items of 32 bits in a cache line.


class FlatArray(types.CPointer):  # type: ignore[misc]
    """A flat array is indexed like a pointer, so numba already knows the types of its items."""

    def __init__(self, dtype: Any) -> None:
        super().__init__(dtype)
        self.name = f"flat array of {dtype}"


class _Model(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, array_type: FlatArray) -> None:
        members = [
            ("items", types.CPointer(array_type.dtype)),
            ("length", types.int64),
            ("record", types.CPointer(types.int64)),  # The call's, where an overrun is reported.
        ]
        super().__init__(manager, array_type, members)


def item_pointer(context: Any, builder: Any, array: Any, index: Any) -> Any:
    items, length, record = cgutils.unpack_tuple(builder, array, 3)
    if CHECK_BOUNDS:
        with builder.if_then(builder.icmp_unsigned(">=", index, length), likely=False):
            builder.store(builder.ptrtoint(items, length.type), cgutils.gep(builder, record, BAD_ARRAY))
            builder.store(index, cgutils.gep(builder, record, BAD_INDEX))
            context.call_conv.return_exc(builder)
    return builder.gep(items, [index])


def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array, index = args
    return context.unpack_value(builder, signature.return_type, item_pointer(context, builder, array, index))


def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> None:
    array, index, value = args
    context.pack_value(builder, signature.args[2], value, item_pointer(context, builder, array, index))


def _length(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.extract_value(args[0], 1)


def _type_length(context: Any) -> Any:
    return lambda array: types.int64 if isinstance(array, FlatArray) else None


def _prefetch(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array, index = args
    address = builder.bitcast(builder.gep(builder.extract_value(array, 0), [index]), cgutils.voidptr_t)
    for_writing, keep_near, is_data = (cgutils.int32_t(number) for number in (1, 3, 1))
    arguments = address, for_writing, keep_near, is_data
    function_type = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
    builder.call(cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0"), arguments)
    return context.get_dummy_value()


def _type_prefetch(context: Any) -> Any:
    return lambda array, index: types.none if isinstance(array, FlatArray) else None


def _stream(copies: int, context: Any, builder: Any, signature: Any, args: Any) -> Any:
    target, at, source, start, items = args
    number, line = items.type, ir.VectorType(cgutils.int32_t, _LINE)
    count, part = builder.mul(items, number(copies)), ir.VectorType(cgutils.int32_t, _LINE // copies)

    def copy(first: Any, end: Any, step: int) -> None:
        with cgutils.for_range_slice(builder, first, end, number(step)) as (i, _):
            item_pointer(context, builder, target, builder.add(builder.add(at, i), number(step - 1)))  # For its check.
            to = item_pointer(context, builder, target, builder.add(at, i))
            of = item_pointer(context, builder, source, builder.add(start, builder.udiv(i, number(copies))))
            if step == 1:
                builder.store(builder.load(of), to)
            else:
                value = builder.load(builder.bitcast(of, part.as_pointer()), align=4)
                value = builder.shuffle_vector(value, value, line([lane // copies for lane in range(_LINE)]))
                store = builder.store(value, builder.bitcast(to, line.as_pointer()), align=4 * _LINE)
                store.set_metadata("nontemporal", builder.module.add_metadata([cgutils.int32_t(1)]))

    address = builder.ptrtoint(builder.gep(builder.extract_value(target, 0), [at]), number)
    to_line = builder.and_(builder.lshr(builder.neg(address), number(2)), number(_LINE - 1))
    is_whole = builder.icmp_signed("==", builder.urem(to_line, number(copies)), number(0))  # No item straddles a line.
    head = builder.select(builder.and_(is_whole, builder.icmp_signed("<", to_line, count)), to_line, count)
    tail = builder.sub(count, builder.and_(builder.sub(count, head), number(_LINE - 1)))
    copy(number(0), head, 1)
    copy(head, tail, _LINE)
    copy(tail, count, 1)
    return context.get_dummy_value()


def _call_kernel(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    address, records, start = args
    record = item_pointer(context, builder, records, start)
    function = builder.inttoptr(address, ir.FunctionType(address.type, [record.type]).as_pointer())
    return builder.call(function, [record])


def _type_call_kernel(context: Any) -> Any:
    return lambda address, records, start: types.int64


register_model(FlatArray)(_Model)
lower_builtin(operator.getitem, FlatArray, types.Integer)(_get_item)
lower_builtin(operator.setitem, FlatArray, types.Integer, types.Any)(_set_item)
type_callable(len)(_type_length)
lower_builtin(len, FlatArray)(_length)
type_callable(prefetch)(_type_prefetch)
lower_builtin(prefetch, FlatArray, types.int64)(_prefetch)
type_callable(call_kernel)(_type_call_kernel)
lower_builtin(call_kernel, types.int64, FlatArray, types.int64)(_call_kernel)
type_callable(lowest_bit)(lambda context: lambda word: types.int64)
lower_builtin(lowest_bit, types.int64)(lambda context, builder, _, args: builder.cttz(args[0], cgutils.true_bit))
for _function, _copies in (stream, 1), (stream_doubled, 2):
    type_callable(_function)(lambda context: lambda target, at, source, start, count: types.none)
    lower_builtin(_function, FlatArray, types.int64, FlatArray, types.int64, types.int64)(partial(_stream, _copies))
