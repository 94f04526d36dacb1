"""The decorator that marks a kernel, and the call from Python into its machine code."""

import ctypes
import math
import struct
from collections.abc import Callable, Sequence
from itertools import compress
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np

from lifesaver.jit.definition import BAD_ARRAY, BAD_INDEX, FIRST_ARGUMENT, KERNELS, RESULT, Definition, Parameter
from lifesaver.jit.loading import link_now

P = ParamSpec("P")
R = TypeVar("R", int, float, None)

_SLOT_FORMATS = {"i8": "q", "f8": "d", "f4": "f4x", "b1": "?7x"}
_FLOAT = struct.Struct("=d")
# Twice as fast as array.ctypes, and it refuses an array that has gaps or is read-only.
_first_byte: Callable[[Any], ctypes.c_char] = ctypes.c_char.from_buffer


class Kernel(Generic[P, R]):
    """Arguments go by position. An integer keeps its low 64 bits, so a mask or a seed may be unsigned."""

    def __init__(self, function: Callable[P, R]) -> None:
        self.definition = Definition(function)
        parameters = self.definition.parameters
        self._arrays = [(position, each.dtype) for position, each in enumerate(parameters) if each.is_array]
        self._are_floats = [each.is_float for each in parameters]
        formats = "".join("q" if each.is_array else _SLOT_FORMATS[each.dtype.str[1:]] for each in parameters)
        self._layout = struct.Struct(f"={8 * FIRST_ARGUMENT}x{formats}{len(self._arrays)}q")
        self._record_type = ctypes.c_int64 * (self._layout.size // 8)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        values = self._values(args, kwargs)
        return _run(self.definition, self._checked_record(values), values)  # type: ignore[no-any-return]

    def bound(self, *args: P.args, **kwargs: P.kwargs) -> "BoundKernel[R]":
        """For one thread to repeat a call cheaply. The arguments are checked once, and the arrays kept alive."""
        values = self._values(args, kwargs)
        return BoundKernel(self.definition, self._checked_record(values), values)

    def _values(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Any, ...]:
        """One for each parameter."""
        tuples = self.definition.tuples
        if kwargs or len(args) != len(tuples):
            raise TypeError(f"{self.definition.name} takes {len(tuples)} arguments, all by position")
        values: tuple[Any, ...] = ()
        for kind, argument in zip(tuples, args, strict=True):
            values += argument if kind else (argument,)
        return values

    def _checked_record(self, args: tuple[Any, ...]) -> Any:
        try:
            return self._record(args)
        except (TypeError, struct.error):
            raise TypeError(self._wrong_argument(args)) from None

    def _record(self, args: tuple[Any, ...]) -> Any:
        slots = list(args)
        for position, dtype in self._arrays:
            array = args[position]
            if not isinstance(array, np.ndarray) or (array.dtype is not dtype and array.dtype != dtype):
                raise TypeError
            length = array.size
            slots[position] = ctypes.addressof(_first_byte(array)) if length else array.ctypes.data
            slots.append(length)
        if not all(map(math.isfinite, compress(args, self._are_floats))):  # The machine code takes that for granted.
            raise TypeError
        record = self._record_type()
        try:
            self._layout.pack_into(record, 0, *slots)
        except struct.error:
            self._layout.pack_into(record, 0, *map(_low_64_bits, slots))
        return record

    def _wrong_argument(self, args: tuple[Any, ...]) -> str:
        pairs = zip(self.definition.parameters, args, strict=True)
        problems = [f"`{each.name}` {problem}" for each, value in pairs if (problem := _mismatch(each, value))]
        return f"{self.definition.name}: {', and '.join(problems)}"


class BoundKernel(Generic[R]):
    def __init__(self, definition: Definition, record: Any, args: tuple[Any, ...]) -> None:
        self._definition, self.record, self._args = definition, record, args

    def __call__(self) -> R:
        return _run(self._definition, self.record, self._args)  # type: ignore[no-any-return]

    @property
    def address(self) -> int:
        """Of its machine code."""
        native: Any = self._definition.native or link_now(self._definition)
        return ctypes.cast(native, ctypes.c_void_p).value or 0

    def fault(self, record: Sequence[int]) -> Exception:
        return _fault(self._definition, record, self._args)


def _run(definition: Definition, record: Any, args: tuple[Any, ...]) -> Any:
    native = definition.native or link_now(definition)
    if native(record):
        raise _fault(definition, record, args)
    if definition.returns is int:
        return record[RESULT]
    return _FLOAT.unpack_from(record, 8 * RESULT)[0] if definition.returns else None


def _fault(definition: Definition, record: Sequence[int], args: tuple[Any, ...]) -> Exception:
    name = definition.name
    facts = []
    for parameter, value in zip(definition.parameters, args, strict=True):
        if not parameter.is_array:
            facts.append(f"{parameter.name}={value}")
        elif value.ctypes.data == record[BAD_ARRAY]:
            return IndexError(f"{name}: index {record[BAD_INDEX]} is outside `{parameter.name}`, of {value.size}")
        else:
            facts.append(f"len({parameter.name})={value.size}")
    return ValueError(f"a check in {name} failed, with {', '.join(facts)}")


def _low_64_bits(value: Any) -> Any:
    return ctypes.c_int64(int(value)).value if isinstance(value, int | np.integer) else value


def _mismatch(parameter: Parameter, value: Any) -> str:
    return _array_mismatch(parameter, value) if parameter.is_array else _number_mismatch(parameter, value)


def _number_mismatch(parameter: Parameter, value: Any) -> str:
    if parameter.dtype.kind == "i":
        return "" if isinstance(value, int | np.integer) else f"must be an integer, not {type(value).__name__}"
    if not isinstance(value, int | float | np.number | np.bool_):
        return f"must be a number, not {type(value).__name__}"
    return "" if math.isfinite(value) else f"must be finite, not {value}"


def _array_mismatch(parameter: Parameter, value: Any) -> str:
    if not isinstance(value, np.ndarray):
        return f"must be an array, not {type(value).__name__}"
    if value.dtype != parameter.dtype:
        return f"must be an array of {parameter.dtype}, not of {value.dtype}"
    if not value.flags.c_contiguous:
        return "must be contiguous"
    return "" if value.flags.writeable else "must be writable"


def kernel(function: Callable[P, R]) -> Kernel[P, R]:
    """Mark a function that Python calls. Its annotations are its signature."""
    marked = Kernel(function)
    KERNELS.append(marked.definition)
    return marked
