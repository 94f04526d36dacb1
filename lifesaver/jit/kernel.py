"""The decorators that mark kernels, and the call from Python into their machine code."""

import ctypes
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar, get_args

import numpy as np

P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., Any])

KERNELS: list["Kernel[...]"] = []
HELPERS: list[Callable[..., Any]] = []


class Kernel(Generic[P]):
    """A function of arrays and integers that returns an integer, in machine code once it is linked."""

    def __init__(self, function: Callable[P, int]) -> None:
        self.function = function
        self.name = f"{function.__module__}.{function.__name__}"
        hints = [hint for name, hint in function.__annotations__.items() if name != "return"]
        self.dtypes = [None if hint is int else _element_type(hint) for hint in hints]
        self.native: Callable[..., int] | None = None

    def link(self, address: int) -> None:
        types = [ctypes.c_int64 if dtype is None else ctypes.c_void_p for dtype in self.dtypes]
        self.native = ctypes.CFUNCTYPE(ctypes.c_int64, *types)(address)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> int:
        if self.native is None:
            raise RuntimeError(f"{self.name} was called before prepare_kernels()")
        pairs = zip(args, self.dtypes, strict=True)
        return self.native(*[value if dtype is None else _address(value, dtype) for value, dtype in pairs])


def _element_type(hint: Any) -> np.dtype[Any]:
    """The uint8 of NDArray[uint8], whichever way this numpy spells the alias."""
    while get_args(hint):
        hint = get_args(hint)[-1]
    dtype: np.dtype[Any] = np.dtype(hint)
    return dtype


def _address(array: Any, dtype: np.dtype[Any]) -> int:
    if array.dtype != dtype:
        raise TypeError(f"a kernel wants an array of {dtype}, not of {array.dtype}")
    # Twice as fast as array.ctypes.data, and it refuses an array with gaps.
    return ctypes.addressof(ctypes.c_char.from_buffer(array))


def kernel(function: Callable[P, int]) -> Kernel[P]:
    """Mark a function that Python calls. Its annotations are its signature."""
    marked = Kernel(function)
    KERNELS.append(marked)
    return marked


def helper(function: F) -> F:
    """Mark a function that the kernels of its own module call. It is inlined into them."""
    HELPERS.append(function)
    return function
