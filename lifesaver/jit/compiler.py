"""Turning a kernel into machine code. The only module that imports numba."""

from typing import Any

import llvmlite.binding as llvm
import numba
from numba.extending import register_jitable

from lifesaver.jit.kernel import HELPERS, Kernel
from lifesaver.jit.linker import host_machine

_OPTIONS = {"error_model": "numpy", "_nrt": False}
_registered: set[Any] = set()


def object_code(kernel: Kernel[...]) -> bytes:
    """An object file for this CPU that exports the kernel under its name and needs nothing of numba."""
    for function in set(HELPERS) - _registered:
        register_jitable(forceinline=True, **_OPTIONS)(function)
        _registered.add(function)
    types = [numba.int64 if d is None else numba.types.CPointer(numba.from_dtype(d)) for d in kernel.dtypes]
    compiled = numba.cfunc(numba.int64(*types), forceinline=True, **_OPTIONS)(kernel.function)

    module = llvm.parse_assembly(compiled.inspect_llvm())
    for function in module.functions:
        if function.name == compiled.native_name:
            function.name = kernel.name
        elif not function.is_declaration:
            function.linkage = "internal"
    machine = host_machine()
    passes = llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.add_strip_dead_prototype_pass()
    passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options()))

    # The linker would abort the process on a symbol that it cannot find.
    needed = [f.name for f in module.functions if f.is_declaration and not f.name.startswith("llvm.")]
    if needed:
        raise TypeError(f"{kernel.name} may allocate or raise: it needs {', '.join(needed)}")
    return bytes(machine.emit_object(module))
