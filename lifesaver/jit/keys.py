"""The key of a kernel's machine code, which changes with all that could change the code and with little else."""

import hashlib
import importlib.util
import sys
from collections.abc import Iterator
from enum import Enum
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

import numpy as np

from lifesaver.jit.backend import best_linker
from lifesaver.jit.definition import HELPERS, Definition

_COMPILER_FILES = (
    "compiler.py",
    "definition.py",
    "flat_array.py",
    "keys.py",
    "simd/lanes.py",
    "simd/lanes_type.py",
    "linker.py",
    "simd/vector_type.py",
    "simd/vectors.py",
)
_PLAIN_VALUE = int | float | complex | str | bytes | np.generic | Enum | None

Fact = str | FunctionType  # A function is a helper, which has facts of its own.


@cache
def key(kernel: Definition) -> str:
    parameters = [f"{each.name} {each.dtype.str} {each.is_array}" for each in kernel.parameters]
    facts = [_toolchain(), *parameters, repr(kernel.returns)]
    functions = [kernel.function]
    for function in functions:  # The list grows, until it holds every helper that the kernel reaches.
        digest, helpers = _digest_and_helpers(function)
        facts.append(digest)
        functions += [each for each in helpers if each not in functions]
    return _digest(facts)


def _digest(facts: list[str]) -> str:
    return hashlib.sha256("\n".join(facts).encode()).hexdigest()[:20]


def symbol(kernel: Definition) -> str:
    """The name under which the machine code exports the kernel."""
    return f"kernel_{key(kernel)}"


@cache
def _toolchain() -> str:
    """The CPU, Python, numpy, numba, LLVM and our own compiler."""
    digest = hashlib.sha256(f"{best_linker().host_identity()} {sys.version_info} {np.__version__}".encode())
    sources = [Path(__file__).parent / name for name in _COMPILER_FILES]
    for name in "numba", "llvmlite":
        if (package := importlib.util.find_spec(name)) and package.origin:
            sources.append(Path(package.origin).with_name("_version.py"))
    for source in sources:
        # A frozen program may have no sources, but its executable changes whenever they do.
        digest.update(source.read_bytes() if source.is_file() else _executable_stamp())
    return digest.hexdigest()


def _executable_stamp() -> bytes:
    status = Path(sys.executable).stat()
    return f"{status.st_size} {status.st_mtime_ns}".encode()


@cache
def _digest_and_helpers(function: object) -> tuple[str, list[FunctionType]]:
    """The digest covers its bytecode and each value that it names, since numba builds those into the machine code."""
    assert isinstance(function, FunctionType)
    names = list(_names(function.__code__))
    enclosed = tuple(cell.cell_contents for cell in function.__closure__ or ())
    facts: list[Fact] = [function, *_facts((function.__code__, function.__defaults__, enclosed), names)]
    for name in names:
        if name in function.__globals__:
            facts.append(name)
            facts += _facts(function.__globals__[name], names)
    texts = [fact if isinstance(fact, str) else f"{fact.__module__}.{fact.__qualname__}" for fact in facts]
    helpers = [fact for fact in facts if not isinstance(fact, str)]
    return _digest(texts), helpers


def _names(code: CodeType) -> Iterator[str]:
    """The globals and the attributes that the code and its inner functions mention."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _facts(value: object, names: list[str]) -> Iterator[Fact]:
    if isinstance(value, _PLAIN_VALUE):
        yield _exact_text(value)
    elif isinstance(value, tuple):
        yield f"{len(value)} {getattr(value, '_fields', '')}"
        for item in value:
            yield from _facts(item, names)
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype} {value.shape} {hashlib.sha256(value.tobytes()).hexdigest()}"
    elif isinstance(value, CodeType):
        yield f"{value.co_code.hex()} {value.co_names} {value.co_varnames} {value.co_argcount}"
        yield from _facts(value.co_consts, names)
    elif isinstance(value, FunctionType) and value in HELPERS:
        yield value
    elif isinstance(value, ModuleType):
        yield from _module_facts(value, names)
    elif isinstance(value, type):  # A number type, a named tuple or an enum.
        defaults, members = getattr(value, "_field_defaults", ""), getattr(value, "__members__", "")
        yield f"{value.__qualname__} {getattr(value, '_fields', '')} {defaults} {members}"
    elif isinstance(value, frozenset):
        yield str(sorted(map(repr, value)))
    elif isinstance(value, range | slice | np.dtype):
        yield repr(value)
    else:  # A library's function. Numba refuses whatever else might come here.
        yield getattr(value, "__name__", type(value).__name__)


def _exact_text(value: object) -> str:
    """Numpy's print options would change a plain repr."""
    return f"{value.dtype.str} {value.tobytes().hex()}" if isinstance(value, np.generic) else repr(value)


def _module_facts(module: ModuleType, names: list[str]) -> Iterator[Fact]:
    yield module.__name__
    package = module.__name__.partition(".")[0]
    if package == "numpy" or package in sys.stdlib_module_names:
        return
    for name in names:
        if name in vars(module):
            yield name
            other_names = [other for other in names if other != name]  # So that modules in a ring come to an end.
            yield from _facts(vars(module)[name], other_names)
