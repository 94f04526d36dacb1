"""Turning a kernel into machine code. Only this module and those of the types that it adds import numba."""

import re
from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import register_jitable

from lifesaver.jit.definition import CHECK_BOUNDS, FIRST_ARGUMENT, HELPERS, RESULT, Definition, Parameter
from lifesaver.jit.flat_array import FlatArray
from lifesaver.jit.keys import symbol
from lifesaver.jit.linker import host_machine
from lifesaver.jit.simd import lanes_type, vector_type  # noqa: F401 (they teach numba the vectors)

_OPTIONS = {
    "error_model": "numpy",
    "_nrt": False,
    "forceinline": True,
    "boundscheck": CHECK_BOUNDS,
    "fastmath": {"contract", "nsz", "ninf", "nnan"},  # Fused multiply-adds, and vectors for min and max.
}
_RESULT_TYPES = {int: numba.int64, float: numba.float64, None: numba.void}
# LLVM's own functions, and the C library's.
_ALWAYS_THERE = r"llvm\..*|(a?(sin|cos|tan)h?|atan2|exp2?|log(2|10)?|pow|sqrt|floor|ceil|trunc)f?"
_SLOT = ir.IntType(64)
_registered: set[Any] = set()


def object_code(kernel: Definition) -> bytes:
    """An object file for this CPU that exports the kernel and needs nothing of numba."""
    compiled = _compile(kernel)
    module = llvm.parse_assembly(compiled.library.get_llvm_str())
    module.link_in(llvm.parse_assembly(str(_entry_module(kernel, compiled))))
    for value in (*module.functions, *module.global_variables):
        if value.name != symbol(kernel) and not value.is_declaration:
            value.linkage = "internal"
    machine = host_machine()
    passes = llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.add_strip_dead_prototype_pass()
    passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options()))

    # The linker would abort the process on a symbol that it cannot find.
    declared = [function.name for function in module.functions if function.is_declaration]
    needed = [name for name in declared if not re.fullmatch(_ALWAYS_THERE, name)]
    if needed:
        raise TypeError(f"{kernel.name} needs {', '.join(needed)}, which a kernel cannot call")
    return bytes(machine.emit_object(module))


def _type_of(parameter: Parameter) -> Any:
    number_type = numba.from_dtype(parameter.dtype)
    return FlatArray(number_type) if parameter.is_array else number_type


def _grouped(kernel: Definition, values: Iterator[Any], group: Callable[[list[Any], Any], Any]) -> list[Any]:
    """From a value for each parameter to one for each argument, which may be a named tuple of several."""
    return [group([*islice(values, len(kind._fields))], kind) if kind else next(values) for kind in kernel.tuples]


def _compile(kernel: Definition) -> Any:
    for function in set(HELPERS) - _registered:
        register_jitable(no_cfunc_wrapper=True, **_OPTIONS)(function)
        _registered.add(function)
    types = _grouped(kernel, map(_type_of, kernel.parameters), numba.types.BaseTuple.from_types)
    signature = _RESULT_TYPES[kernel.returns](*types)
    dispatcher = numba.njit(signature, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)(kernel.function)
    return dispatcher.overloads[signature.args]


def _entry_module(kernel: Definition, compiled: Any) -> Any:
    """The function that Python calls. It unpacks the record, runs the kernel and answers whether that failed."""
    context, description = compiled.target_context, compiled.fndesc
    module = context.create_module("entry")
    entry = ir.Function(module, ir.FunctionType(_SLOT, [_SLOT.as_pointer()]), symbol(kernel))
    builder = ir.IRBuilder(entry.append_basic_block())
    [record] = entry.args

    def slot(position: int, number_type: Any) -> Any:
        pointer_type = context.get_data_type(number_type).as_pointer()
        return builder.bitcast(cgutils.gep(builder, record, position), pointer_type)

    arguments = []
    length_positions = count(FIRST_ARGUMENT + len(kernel.parameters))
    for position, argument_type in enumerate(map(_type_of, kernel.parameters), FIRST_ARGUMENT):
        if isinstance(argument_type, FlatArray):
            items = builder.load(slot(position, numba.types.CPointer(argument_type.dtype)))
            length = builder.load(slot(next(length_positions), numba.int64))
            arguments.append(cgutils.make_anonymous_struct(builder, [items, length, record]))
        else:
            arguments.append(context.unpack_value(builder, argument_type, slot(position, argument_type)))

    tuple_types = dict(zip(kernel.tuples, description.argtypes, strict=True))
    arguments = _grouped(
        kernel, iter(arguments), lambda items, kind: context.make_tuple(builder, tuple_types[kind], items)
    )
    function = context.declare_function(module, description)
    status, result = context.call_conv.call_function(
        builder, function, description.restype, description.argtypes, arguments
    )
    if kernel.returns:
        builder.store(result, slot(RESULT, description.restype))
    builder.ret(builder.zext(status.is_error, _SLOT))
    return module
