"""Kernels as their authors meet them: signatures, arguments, lengths and keys."""

import importlib
import math
import pkgutil
import subprocess
import sys
import textwrap

import numpy as np
import pytest
from numpy.typing import NDArray

from lifesaver.errors import LifesaverError
from lifesaver.jit import compiler, helper, intrinsics, keys, loading
from lifesaver.jit.definition import KERNELS
from lifesaver.jit.kernel import Kernel
from lifesaver.jit.repeating import Rounds
from lifesaver.jit.simd import vectors
from lifesaver.system import places

Floats = NDArray[np.float32]
Words = NDArray[np.uint64]
TABLE = np.array([10, 20, 30])


def linked(function):
    """Compiled here, and kept out of the program's list of kernels."""
    kernel = Kernel(function)
    loading._link_code(kernel.definition, compiler.object_code(kernel.definition))
    return kernel


@helper
def item(values: Floats, i: int) -> float:
    return values[i]


def scale(values: Floats, flags: NDArray[np.bool_], count: int, factor: float, negate: bool) -> float:
    if len(flags) < count:
        raise ValueError
    total = 0.0
    for i in range(count):
        flags[i] = item(values, i) > 1
        total += item(values, i) * math.exp(factor) * math.sqrt(np.float32(count > i))
    return -total if negate else total


def look_up(out: NDArray[np.int64], at: int, entry: int, value: int) -> None:
    out[at] = TABLE[entry] + value


@pytest.fixture(scope="module")
def scaled():
    return linked(scale)


@pytest.fixture(scope="module")
def looked_up():
    return linked(look_up)


def floats(*values):
    return np.array(values, np.float32)


def test_floats_and_booleans_go_in_and_out(scaled):
    flags = np.zeros(3, bool)
    assert scaled(floats(1, 2, 4), flags, 3, math.log(0.5), True) == pytest.approx(-3.5)
    assert flags.tolist() == [False, True, True]
    assert scaled(floats(1, 2, 4), flags, np.int32(2), 0, False) == 3


def test_a_bound_call_is_checked_at_once_and_sees_its_arrays_change(scaled):
    values = floats(1, 2, 4)
    call = scaled.bound(values, np.zeros(3, bool), 3, 0.0, False)
    assert call() == 7
    values[0] = 10
    assert call() == 16
    with pytest.raises(TypeError, match="`values` must be an array of float32"):
        scaled.bound(np.zeros(3), np.zeros(3, bool), 3, 0.0, False)


def stir(words: Words, at: int, key: int) -> int:
    one, other = vectors.load(words, 1), vectors.load(words, at)
    one ^= ~(one << np.uint64(3)) & other >> np.uint64(61) | np.uint64(key) & one
    vectors.store(words, at, one * other + vectors.filled(np.uint64(key)))
    words[0] = vectors.sum_of_lanes(one) ^ vectors.or_of_lanes(other & np.uint64(key))
    words[1] = vectors.nonzero_lanes(other & np.uint64(1))
    return at


@pytest.fixture(scope="module")
def stirred():
    return linked(stir)


def test_vectors_do_in_a_kernel_what_they_do_in_numpy(stirred):
    words = np.random.default_rng(1).integers(0, 2**64, 30, np.uint64)
    expected = words.copy()
    stirred(words, 13, 0x1234567)
    stir(expected, 13, 0x1234567)
    assert words.tolist() == expected.tolist()


def test_rounds_of_calls_take_turns(stirred):
    words = np.random.default_rng(1).integers(0, 2**64, 30, np.uint64)
    expected = words.copy()
    rounds = Rounds([[stirred.bound(words, at, 5) for at in pair] for pair in ((2, 3), (4, 6))], 3)
    assert rounds.run(3) == [3, 6, 3]
    for at in 2, 3, 4, 6, 2, 3:
        stir(expected, at, 5)
    assert words.tolist() == expected.tolist()


def test_the_tests_catch_a_vector_past_the_end_in_a_round_of_calls(stirred):
    words = np.zeros(30, np.uint64)
    with pytest.raises(IndexError, match="stir: index 30 is outside `words`"):
        Rounds([[stirred.bound(words, at, 0)] for at in (2, 31 - vectors.LANES)], 2).run(2)


def copy_both_ways(target: NDArray[np.uint32], at: int, source: NDArray[np.uint32], count: int) -> None:
    intrinsics.stream(target, at, source, 3, count)
    intrinsics.stream_doubled(target, at + count, source, 1, count)


def test_streams_begin_and_end_anywhere_in_a_cache_line():
    copied, source = linked(copy_both_ways), np.arange(60, dtype=np.uint32)
    for at in range(16):
        for count in 0, 1, 7, 16, 50:
            target, expected = np.zeros((2, 170), np.uint32)
            copied(target, at, source, count)
            copy_both_ways(expected, at, source, count)
            assert target.tolist() == expected.tolist()


def test_an_empty_array_has_the_length_zero(scaled):
    assert scaled(floats(), np.zeros(0, bool), 0, 1.0, False) == 0


@pytest.mark.parametrize(("value", "kept"), [(-5, -5), (2**64 - 1, -1), (np.uint64(2**63), -(2**63)), (2**70 + 3, 3)])
def test_an_integer_keeps_its_low_64_bits(looked_up, value, kept):
    out = np.zeros(1, np.int64)
    assert looked_up(out, 0, 0, value) is None
    assert out[0] == kept + 10


def test_a_kernel_can_refuse_a_length(scaled):
    with pytest.raises(ValueError, match=r"len\(flags\)=2, count=3"):
        scaled(floats(1, 2, 4), np.zeros(2, bool), 3, 0.0, False)


def test_the_tests_catch_a_read_past_the_end_in_a_helper(scaled):
    with pytest.raises(IndexError, match="index 2 is outside `values`, of 2"):
        scaled(floats(1, 2), np.zeros(3, bool), 3, 0.0, False)


@pytest.mark.parametrize("at", [-1, 2])
def test_the_tests_catch_a_write_outside_an_array(looked_up, at):
    memory = np.zeros(4, np.int64)
    with pytest.raises(IndexError, match=f"index {at} is outside `out`"):
        looked_up(memory[1:3], at, 0, 0)
    assert not memory.any()


def test_the_tests_catch_a_read_outside_a_constant_table(looked_up):
    with pytest.raises(ValueError, match="entry=3"):
        looked_up(np.zeros(1, np.int64), 0, 3, 0)


@pytest.mark.parametrize(
    ("position", "value", "complaint"),
    [
        (0, np.zeros(3), "`values` must be an array of float32, not of float64"),
        (0, np.zeros(3, ">f4"), "`values` must be an array of float32"),
        (0, [1.0, 2.0], "`values` must be an array, not list"),
        (0, np.zeros(6, np.float32)[::2], "`values` must be contiguous"),
        (0, np.zeros((2, 3), np.float32).T, "`values` must be contiguous"),
        (0, np.frombuffer(bytes(12), np.float32), "`values` must be writable"),
        (2, 1.0, "`count` must be an integer, not float"),
        (2, np.zeros(2, int), "`count` must be an integer, not ndarray"),
        (3, "1", "`factor` must be a number, not str"),
        (3, math.inf, "`factor` must be finite"),
        (3, math.nan, "`factor` must be finite"),
    ],
)
def test_a_wrong_argument_is_named(scaled, position, value, complaint):
    arguments = [floats(1, 2, 3), np.zeros(3, bool), 3, 1.0, False]
    arguments[position] = value
    with pytest.raises(TypeError, match=complaint):
        scaled(*arguments)


def test_a_wrong_number_of_arguments_is_refused(scaled):
    with pytest.raises(TypeError, match="takes 5 arguments"):
        scaled(floats(1))


@pytest.mark.parametrize(
    "signature",
    [
        *("(a) -> int", "(a: str) -> int", "(a: np.ndarray) -> int", "(a: NDArray[np.floating]) -> int"),
        *("(a: list[int]) -> int", "(a: np.uint8) -> int", "(a: NDArray[np.uint8 | np.int8]) -> int"),
        *("(a: int = 1) -> int", "(*a: int) -> int", "(*, a: int) -> int", "(a: int)", "(a: int) -> Floats"),
    ],
)
def test_a_wrong_signature_is_refused_at_once(signature):
    names = dict(globals())
    exec(f"def wrong{signature}: ...", names)
    with pytest.raises(TypeError, match="must be"):
        Kernel(names["wrong"])


def test_a_kernel_that_allocates_is_refused():
    def allocate(count: int) -> int:
        return len([0] * count)

    with pytest.raises(Exception, match="NRT"):
        linked(allocate)


def test_a_kernel_that_failed_says_why_at_each_call():
    kernel = Kernel(look_up)
    kernel.definition.failure = "no such instruction"
    with pytest.raises(LifesaverError, match="no such instruction"):
        kernel(np.zeros(1, np.int64), 0, 0, 0)


def test_a_late_kernel_that_cannot_be_compiled_does_not_stop_the_others(monkeypatch):
    def allocate(count: int) -> int:
        return len([0] * count)

    monkeypatch.setattr(loading, "fill_cache_in_child", lambda _kernels: None)
    monkeypatch.setattr(loading, "KERNELS", [*KERNELS, Kernel(allocate).definition])
    with pytest.raises(LifesaverError, match="the kernels cannot run here"):
        loading.prepare_kernels(wait=True)
    loading.prepare_kernels(wait=True)
    assert loading.kernels_ready()


SOURCES = {
    "far": """
        import enum, typing, numpy as np
        from lifesaver.jit import helper
        DEEP, DOTTED, NAMED, UNUSED = 101, 102, (1, np.uint8(103)), 901
        TABLE = np.arange(2000) + (np.arange(2000) == 1000) * 104
        class Kind(enum.IntEnum):
            ONE = 105
        class Pair(typing.NamedTuple):
            x106: int
        @helper
        def inner(a, b=107):
            return a * 108 + DEEP + b
        @helper
        def outer(a):
            return inner(a) + Pair(1)[0]  # 902
        @helper
        def unused():
            return 903
        """,
    "near": """
        import far, numpy as np
        from numpy.typing import NDArray
        from far import NAMED, TABLE, Kind, outer
        Items = NDArray[np.uint16]
        def used(a: int, items: Items) -> int:
            return outer(a) + far.DOTTED + NAMED[1] + TABLE[a] + Kind.ONE + np.int32(a)
        def neighbor(a: int) -> int:
            return 904
        """,
}


@pytest.fixture
def key_after(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def key(old="", new=""):
        for name, source in SOURCES.items():
            (tmp_path / f"{name}.py").write_text(textwrap.dedent(source).replace(old, new))
        importlib.invalidate_caches()
        function = importlib.import_module("near").used
        del sys.modules["near"], sys.modules["far"]
        return keys.key(Kernel(function).definition)

    return key


@pytest.mark.parametrize(
    "edit",
    [*((str(n), "77") for n in range(101, 109)), ("a * ", "a - "), ("uint16", "uint32"), ("np.int32", "np.int8")],
)
def test_the_key_follows_all_that_a_kernel_uses(key_after, edit):
    assert key_after() != key_after(*edit)


@pytest.mark.parametrize("number", range(901, 905))
def test_the_key_ignores_what_a_kernel_does_not_use(key_after, number):
    assert key_after() == key_after(str(number), "77")


def test_the_search_finds_every_kernel():
    search = "from lifesaver.jit.filling import all_kernels; print(*(kernel.name for kernel in all_kernels()))"
    found = subprocess.run([sys.executable, "-c", search], capture_output=True, text=True, check=True).stdout
    for package in "engine", "rules", "paint", "ecosystem", "patterns", "show", "editing":
        for module in pkgutil.walk_packages([places.PACKAGE / package], f"lifesaver.{package}."):
            if "lifesaver.jit" in (importlib.util.find_spec(module.name).loader.get_source(module.name) or ""):
                importlib.import_module(module.name)
    assert set(found.split()) == {kernel.name for kernel in KERNELS}
