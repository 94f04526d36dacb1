"""Small files that spell huge patterns get an answer or a refusal in little memory, and what is saved opens again."""

import gzip
import struct
import tracemalloc
import zipfile
from contextlib import contextmanager

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesaver.engine.cells import sparse
from lifesaver.engine.cells.runs import Runs
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.hashlife import rows
from lifesaver.engine.hashlife.quadtree import Quadtree
from lifesaver.errors import LifesaverError
from lifesaver.patterns.files import patterns_in
from lifesaver.patterns.formats import gathering, limits, pictures, run_lengths
from lifesaver.patterns.formats.limits import MIB
from lifesaver.patterns.formats.registry import WRITERS, parse_pattern, save_pattern
from lifesaver.patterns.pattern import Pattern
from tests.support.life import read_pattern, soup


@contextmanager
def memory_below(most):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < most
    finally:
        tracemalloc.stop()


def blocks(level):
    nodes = (f"{number + 3} {number} {number} {number} {number}" for number in range(1, level - 2))
    return parse_pattern("\n".join(["[M2]", "**$**$", *nodes]))


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
@pytest.mark.parametrize(("declared", "cause"), [(600 * MIB, "64 MiB"), (100, "damaged|CRC")])
def test_a_zips_entry_is_unpacked_no_further_than_it_declares(tmp_path, method, declared, cause):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", method) as archive:
        archive.writestr("good.rle", "3o!")
        archive.writestr("bomb.rle", b"b" * 6 * MIB)
    data = bytearray((tmp_path / "a.zip").read_bytes())
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, declared)
    (tmp_path / "a.zip").write_bytes(data)
    good, bomb = patterns_in(tmp_path / "a.zip")
    assert good.read().population == 3
    with memory_below(5 * MIB), pytest.raises(LifesaverError, match=cause):
        bomb.read()


def test_a_small_zip_of_many_huge_entries_is_refused_unread(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for number in range(9):
            archive.writestr(f"{number}.rle", "o!")
            archive.infolist()[-1].file_size = 60 * MIB
    with pytest.raises(LifesaverError, match="so small a zip"):
        patterns_in(tmp_path / "a.zip")


@pytest.mark.parametrize(
    ("start", "again"),
    [
        ("x = 1, y = 1, rule = /2/3\n", "B$"),
        ("#Life 1.06\n", "0 0\n"),
        ("[M2]\n", "*$\n"),
        ("#MCell\n", "#L A\n"),
        ("", "#P\n*\n"),
    ],
)
def test_a_packed_file_may_hold_only_so_much_for_its_size(tmp_path, monkeypatch, start, again):
    monkeypatch.setattr(limits, "RUNS_IN_ANY_FILE", 1000)
    data = (start + again * 20_000).encode()
    (tmp_path / "packed").write_bytes(gzip.compress(data))
    (tmp_path / "plain").write_bytes(data)
    with pytest.raises(LifesaverError, match="use it unpacked"):
        read_pattern(tmp_path / "packed")
    assert read_pattern(tmp_path / "plain").population


@pytest.mark.parametrize(("start", "again"), [("!\n", "O.O\n"), ("", "o90b2o$")])
def test_two_states_that_pack_too_well_for_runs_are_read_into_a_tree(tmp_path, monkeypatch, start, again):
    """The second release saved such files, as of a breeder after 100,000 generations."""
    monkeypatch.setattr(limits, "RUNS_IN_ANY_FILE", 1000)
    data = (start + again * 100_000).encode()
    (tmp_path / "packed").write_bytes(gzip.compress(data))
    (tmp_path / "plain").write_bytes(data)
    assert read_pattern(tmp_path / "packed").cells.same_as(read_pattern(tmp_path / "plain").cells)
    monkeypatch.setattr(gathering, "_MOST_FOLDED_RUNS", 190_000)
    with pytest.raises(LifesaverError, match="use it unpacked"):
        read_pattern(tmp_path / "packed")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"O\n" * (2**23 + 1), r"2\^23 lines"),
        (b"!\n" * 2**18 + b"O", "comments"),
        (b"o!" + b"x" * (2**24 + 1), "comments"),
    ],
    ids=["rows", "comments", "postscript"],
)
def test_too_many_lines_are_refused(tmp_path, data, cause):
    (tmp_path / "long").write_bytes(data)
    with pytest.raises(LifesaverError, match=cause):
        read_pattern(tmp_path / "long")


def test_a_long_line_costs_hashlife_no_more_than_a_short_one():
    with memory_below(10 * MIB):
        universe = parse_pattern("x = 0, y = 0\n134217728o!").universe()
    universe.advance(1)
    assert universe.population == 3 * (134_217_728 - 2)


@pytest.mark.parametrize("format_name", ["rle", "life105", "life106", "plaintext"])
def test_what_could_not_be_opened_again_is_not_written(tmp_path, monkeypatch, format_name):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", MIB)
    (tmp_path / "a").write_text("3o!")
    with memory_below(60 * MIB), pytest.raises(LifesaverError, match="could not be opened again"):
        save_pattern(blocks(15), tmp_path / "a", format_name)
    assert (tmp_path / "a").read_text() == "3o!"


def test_plaintext_is_measured_before_it_is_made(tmp_path):
    diagonal = Pattern(SparseCells.of_points(range(12_000), range(12_000)))
    with memory_below(5 * MIB), pytest.raises(LifesaverError, match="64 MiB"):
        save_pattern(diagonal, tmp_path / "a.cells")


def test_what_packs_too_well_to_be_opened_again_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "RUNS_IN_ANY_FILE", 1000)
    monkeypatch.setattr(gathering, "_MOST_FOLDED_RUNS", 1000)
    with pytest.raises(LifesaverError, match="unpacked"):
        save_pattern(Pattern(SparseCells.of(np.ones((50_000, 1), np.uint8))), tmp_path / "a.cells.gz")


@settings(max_examples=40)
@given(st.integers(0, 9999), st.integers(-300, 300), st.sampled_from([-17, 0, 5, 2**70]))
def test_runs_of_any_length_go_into_a_tree_and_come_out(seed, left, top):
    chance = np.random.default_rng(seed)
    x, y, length = chance.integers(400, size=30), chance.integers(40, size=30), chance.integers(1, 200, size=30)
    cells = SparseCells.of_runs(Runs(x, y, length, np.ones(30, np.uint8)).united(), left, top)
    tree = Quadtree.holding(cells)
    assert np.array_equal(tree.read(cells.bounds), cells.array())
    assert cells.same_as(tree)


@pytest.mark.parametrize("format_name", WRITERS)
@pytest.mark.parametrize("share", [0.01, 0.5, 0.99])
@pytest.mark.parametrize("kept_as", [lambda cells: cells, Quadtree.holding], ids=["list", "tree"])
def test_the_size_of_a_batch_changes_no_cell(monkeypatch, format_name, share, kept_as):
    monkeypatch.setattr(sparse, "BATCH", 37)
    monkeypatch.setattr(rows, "NODES_TOGETHER", 3)
    monkeypatch.setattr(rows, "LINES_TOGETHER", 5)
    monkeypatch.setattr(run_lengths, "_CHUNK_LETTERS", 99)
    monkeypatch.setattr(pictures, "_CHUNK", 99)
    cells = SparseCells.of(soup(1, 200, 20, share))
    back = parse_pattern(WRITERS[format_name](Pattern(kept_as(cells))))
    assert np.array_equal(back.cells.array(), cells.array())
