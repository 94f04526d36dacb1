"""What a kernel is made from: its function, its signature and its helpers."""

import inspect
import os
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, get_args, get_origin

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

CHECK_BOUNDS_VARIABLE = "LIFESAVER_CHECK_BOUNDS"
CHECK_BOUNDS = os.environ.get(CHECK_BOUNDS_VARIABLE) == "1"  # Slower code that checks each index, for the tests.

# A call passes one record of 8-byte slots. These come first. Then come the arguments, an array as
# its address, and last the arrays' lengths. BAD_ARRAY is the address of an array that was overrun.
RESULT, BAD_ARRAY, BAD_INDEX, FIRST_ARGUMENT = range(4)

_ELEMENT_TYPES = {np.dtype(code).type: np.dtype(code) for code in "?bBhHiIlLqQfd"}

KERNELS: list["Definition"] = []
HELPERS: list[Callable[..., Any]] = []


class Parameter(NamedTuple):
    name: str
    dtype: np.dtype[Any]
    is_array: bool

    @property
    def is_float(self) -> bool:
        return not self.is_array and self.dtype.kind == "f"


class Definition:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.name = f"{function.__module__}.{function.__name__}"
        signature = inspect.signature(function, eval_str=True)
        self.parameters = [part for each in signature.parameters.values() for part in self._read_parameter(each)]
        # For each argument, its type if that is a named tuple, whose fields are then parameters of their own.
        self.tuples = [_as_named_tuple(each.annotation) for each in signature.parameters.values()]
        self.returns = signature.return_annotation
        if self.returns not in (int, float, None):
            raise TypeError(f"{self.name} must be annotated to return int, float or None")
        self.native: Callable[[Any], int] | None = None  # Takes the record, and answers 0 for success.
        self.failure = ""

    def _read_parameter(self, parameter: inspect.Parameter) -> list[Parameter]:
        name, hint = parameter.name, parameter.annotation
        if parameter.kind > parameter.POSITIONAL_OR_KEYWORD or parameter.default is not parameter.empty:
            raise TypeError(f"{self.name}: `{name}` must be a positional parameter without a default")
        if _as_named_tuple(hint):
            return [self._read_hint(f"{name}.{field}", each) for field, each in hint.__annotations__.items()]
        return [self._read_hint(name, hint)]

    def _read_hint(self, name: str, hint: Any) -> Parameter:
        if hint in (int, float, bool):
            return Parameter(name, np.dtype(hint), is_array=False)
        if hint == np.float32 | float:
            return Parameter(name, np.dtype(np.float32), is_array=False)
        if (dtype := _element_type(hint)) is not None:
            return Parameter(name, dtype, is_array=True)
        raise TypeError(f"{self.name}: `{name}` must be annotated as int, float, bool or an NDArray of one number type")


def _as_named_tuple(hint: Any) -> Any:
    return hint if hasattr(hint, "_fields") else None


def _element_type(hint: Any) -> np.dtype[Any] | None:
    """The uint8 of NDArray[uint8], whichever way this numpy spells the alias."""
    if getattr(get_origin(hint), "__name__", "") not in ("ndarray", "NDArray"):
        return None
    element = get_args(hint)[-1]
    if get_origin(element) is np.dtype:
        [element] = get_args(element)
    return _ELEMENT_TYPES.get(element)


def helper(function: F) -> F:
    """Mark a function that kernels call, from any module. It is inlined into them."""
    HELPERS.append(function)
    return function
