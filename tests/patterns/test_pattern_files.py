import gzip
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.errors import LifesaverError
from lifesaver.patterns import files
from lifesaver.patterns.files import patterns_in
from lifesaver.patterns.formats.registry import WRITERS, parse_pattern, save_pattern
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.parsing import parse_rule
from lifesaver.system.files import decode
from tests.support.life import GLIDER, cells_of, live_set, picture, read_pattern, rules, soup

GLIDERS = {
    "rle": "#N Glidé\n#O Guy\n#C Small.\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n",
    "life105": "#Life 1.05\n#D Name: Glidé\n#D Author: Guy\n#D Small.\n#R 23/36\n#P -1 -1\n.*\n..*\n***\n",
    "life106": "#Life 1.06\n#D Name: Glidé\n#D Author: Guy\n#D Small.\n#R 23/36\n1 1\n0 -1\n1 0\n-1 1\n0 1\n",
    "plaintext": "!Name: Glidé\n!Author: Guy\n!Rule: B36/S23\n!Small.\n.O\n..O\nOOO\n",
    "macrocell": "[M2] (golly)\n#R B36/S23\n#N Glidé\n#O Guy\n#C Small.\n.*$..*$***$\n4 0 0 0 1\n",
    "mcell": "#MCell 4.20\n#RULE 23/36\n#D Name: Glidé\n#D Author: Guy\n#D Small.\n#L .A$..A$\n#L 3A\n",
}
SAVED = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "latin-1": lambda text: text.encode("latin-1"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "dos end": lambda text: text.encode() + b"\x1a",
    "no last newline": lambda text: text.rstrip().encode(),
    "titles": lambda text: f"Archive/glider.txt\n\nText File | 1994 | 2KB\n\n{text}".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("format_name", GLIDERS)
def test_files_as_people_save_them(tmp_path, format_name, saved):
    (tmp_path / "misnamed.txt").write_bytes(SAVED[saved](GLIDERS[format_name]))
    pattern = read_pattern(tmp_path / "misnamed.txt")
    assert np.array_equal(pattern.cells.array(), picture(GLIDER))
    assert (pattern.name, pattern.author, pattern.notes) == ("Glidé", "Guy", "Small.")
    assert str(pattern.rule) == "B36/S23"


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("o5$o", {(0, 0), (0, 5)}),
        ("x = 1, y = 1\n1\n2bo!", {(12, 0)}),
        ("x=2,y=1\n.A! x = 5 and 3o$", {(1, 0)}),
        ("o$o!\nx = 3 is a remark", {(0, 0), (0, 1)}),
        ("#CXRLE Pos=-3,4\nx = 1, y = 1\no!", {(-3, 4)}),
        ("x = 5, y = 1, rule = LifeSuper\nABCDE!", {(0, 0), (2, 0), (4, 0)}),
        ("#Life 1.05\n#P\n*\n#P 5 -2\n.\n.*", {(0, 0), (6, -1)}),
        ("#P 1 1\n**\n#P 1 1\n*", {(1, 1), (2, 1)}),
        ("!\nO\n\n\n.O", {(0, 0), (1, 3)}),
        ("xq4_153", {(0, 0), (1, 0), (2, 0), (2, 1), (1, 2)}),
        ("xs3_1w1y01z2", {(0, 0), (3, 0), (8, 0), (0, 6)}),
        ("#MCell 4.20\n#BOARD 10x10\n#WRAP 1\n#L 2A$.C", {(-1, -1), (0, -1), (0, 0)}),
        (f"#Life 1.06\n0 0\n{10**15} -{10**15}", {(0, 0), (10**15, -(10**15))}),
        (f"o{10**15}${10**15}bo!", {(0, 0), (10**15, 10**15)}),
        ("#Life 1.06\n#Pattern by Guy\n3 4", {(3, 4)}),
        ("o$o$3\n#C cut off", {(0, 0), (0, 1)}),
        ("3 4\n-1 0", {(3, 4), (-1, 0)}),
        ("[M2]\n#R LifeSuper\n1 1 2 0 3\n2 0 0 0 1", {(0, 1), (1, 2)}),
    ],
)
def test_the_corners_of_each_format(text, cells):
    assert cells_of(parse_pattern(text)) == cells


@pytest.mark.parametrize(
    ("fields", "rule", "notes"),
    [
        (", rule = 23/36, skip = 10, fps = 20", "B36/S23", "skip = 10\nfps = 20"),
        (", h = -1, v = 2, rule=B36/S23:T9,9,", "B36/S23:T9,9", "h = -1\nv = 2"),
        ("rule = MAPABcdef==", "MAPABcdeQ", ""),
        (", rule = Day & Night", "B3678/S34678", ""),
        (", rule =", "B3/S23", ""),
    ],
)
def test_further_fields_of_an_rle_header_become_notes(fields, rule, notes):
    pattern = parse_pattern(f"x = 1, y = 1{fields}\no!")
    assert (pattern.full_rule, pattern.notes) == (rule, notes)


def test_mcells_historical_life_is_life_history():
    table = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
    pattern = parse_pattern(f"#MCell 4.20\n#GAME Rules table\n#RULE {table}\n#L ABA")
    assert WRITERS["rle"](pattern) == "x = 3, y = 1, rule = LifeHistory\nABA!\n"
    assert pattern.board().population == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: .*no cells"),
        ("Dear diary,\ntoday", "line 1: unsupported format"),
        ("#N a\nx = 3, y = 3", "line 2: .*ends before"),
        ("x = 3, y = 3\nbo$\n2b?$3o!", r"line 3: '\?'"),
        ("x = 3, y = 3\nbo$\n2!", "line 3: .*a count with no letter"),
        ("x = 3\no!", "line 1: the header"),
        ("x = three\no!", "line 1: the header"),
        ("x = 3, y = 3.5\no!", "line 1: the header"),
        ("x = 3, y = 1\nABC!", "line 2: 'B'"),
        ("x = 1, y = 1, rule = Unheard\nA!", "line 1: unsupported rule 'Unheard'"),
        ("#Life 1.05\n#P 1\n*", "line 2: #P"),
        ("#Life 1.05\n#P 0 0\n*x*", "line 3: 'x'"),
        ("#Life 1.06\n0 0\n1", "line 3: .*two whole numbers"),
        ("#Life 1.06\n", "ends before"),
        ("rule = Unheard\nx = 1, y = 1\no!", "line 1: unsupported rule 'Unheard'"),
        ("!a\n.O\n010", "line 3: '0'"),
        ("!a\n.O\nOoops", "line 3: 'p'"),
        ("[M2]\n*$\n4 1 2 0 0", "line 3: node 2"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3: .*level"),
        ("99999999999999999999999o!", r"2\^60"),
        (f"#Life 1.06\n0 0\n{2**61} 0", r"2\^60"),
        ("#MCell 4.00\n#GAME Margolus\n#L A", "line 2: unsupported rule family 'Margolus'"),
        ("#MCell 4.00\n#BOARD wide\n#L A", "line 2: the board's size"),
        ("#MCell 4.00\n#L A$\n#L A?", r"line 3: '\?'"),
        ("#MCell 4.00\n#RULE 23/3", "ends before"),
        ("xq4_15y", "ends in a y"),
    ],
)
def test_a_broken_file_gets_its_name_line_and_cause(tmp_path, text, message):
    (tmp_path / "broken").write_text(text)
    with pytest.raises(LifesaverError, match=f"broken, (?=line).*{message}"):
        read_pattern(tmp_path / "broken")


@pytest.mark.parametrize(
    ("cells", "is_cut_off"),
    [("bo$2bo", True), ("bo$2bo$3", True), ("bo$bo$2o", True), ("bo$2bo$3o", False), ("bo$2bo!", False)],
)
def test_an_rle_that_stops_short_opens_with_a_warning(cells, is_cut_off):
    pattern = parse_pattern(f"x = 3, y = 3\n{cells}")
    assert pattern.population >= 2
    assert ["cut off" in warning for warning in pattern.warnings] == [True] * is_cut_off


@pytest.mark.parametrize("format_name", GLIDERS)
@pytest.mark.parametrize("padding", ["\r", " "])
def test_a_long_run_of_space_costs_no_more_than_its_length(format_name, padding):
    """A reader that is quadratic would take hours."""
    padded = GLIDERS[format_name].replace("Small.", f"Small.{padding * 200_000}")
    assert parse_pattern(decode(padded.encode())).population == 5


@pytest.mark.parametrize("format_name", GLIDERS)
def test_a_file_that_mixes_encodings_is_copied_before_it_is_saved_over(tmp_path, format_name):
    mixed = GLIDERS[format_name].encode().replace(b"Small.", b"Caf\xe9")
    (tmp_path / "a.rle").write_bytes(mixed)
    for _ in range(2):
        save_pattern(read_pattern(tmp_path / "a.rle"), tmp_path / "a.rle")
    assert [path.read_bytes() for path in tmp_path.glob("*.bak*")] == [mixed]


REPLICATOR_RLE = "2b3o$bo2bo$o3bo$o2bo$3o!"
REPLICATOR_ROWS = "..OOO\n.O..O\nO...O\nO..O\nOOO"


@pytest.mark.parametrize(
    "text",
    [
        f"!Name: Replicator\n!The HighLife replicator.\n!Rule: HighLife\n{REPLICATOR_ROWS}",
        f"!A note\n! rule = B36/S23 (HighLife).\n{REPLICATOR_ROWS}",
        f"!A note\n{REPLICATOR_ROWS}\n!Rule: High Life",
        f"Rule: HighLife\n{REPLICATOR_ROWS}",
        f"rule = B36/S23\nx = 5, y = 5\n{REPLICATOR_RLE}",
        f"rule = B36/S23\n{REPLICATOR_RLE}",
        f"rule = B36/S23, x = 5, y = 5\n{REPLICATOR_RLE}",
        f"x = 5, y = 5\nrule = B36/S23\n{REPLICATOR_RLE}",
        f"#R HighLife\nx = 5, y = 5\n{REPLICATOR_RLE}",
        f"#C A note\n#C Rule: HighLife\nx = 5, y = 5\n{REPLICATOR_RLE}",
        f"#C Rule: Seeds\nx = 5, y = 5, rule = HighLife\n{REPLICATOR_RLE}",
        f"rule = 23/36\n#Life 1.05\n#P 0 0\n{REPLICATOR_ROWS}",
        f"#Life 1.05\n#D A note\n#D Rule: HighLife\n#P 0 0\n{REPLICATOR_ROWS}",
        "#MCell 4.20\n#D Rule: HighLife\n#L 2.3A$.A2.A$A3.A$A2.A$3A",
    ],
)
def test_a_rule_counts_wherever_it_is_named(text):
    pattern = parse_pattern(text)
    board = pattern.board()
    board.advance(12)
    assert (str(pattern.rule), board.population, pattern.warnings) == ("B36/S23", 24, ())


def test_a_comment_on_an_unknown_rule_is_not_passed_over_in_silence():
    [warning] = parse_pattern("!A note\n!Rule: HighLfie\nOOO").warnings
    assert "line 2 names no known rule, 'HighLfie'" in warning


@pytest.mark.parametrize("format_name", WRITERS)
def test_a_note_that_names_a_rule_stays_a_note(format_name):
    pattern = Pattern(SparseCells.of(picture(GLIDER)), notes="Also in\nRule: B36/S23")
    back = parse_pattern(WRITERS[format_name](pattern))
    assert (back.rule, back.notes) == (pattern.rule, pattern.notes)


@pytest.mark.parametrize(
    "text",
    [
        "!Name: glider\n O\n  O\nOOO",
        " O\n  O\nOOO",
        "!\n\xa0O\n..O\nOOO",
        "!\n\t.O.\n\t..O\n\tOOO",
        "!\n    .O\n    ..O\n    OOO",
        "#Life 1.05\n#P 0 0\n *\n  *\n***",
        "! a glider with run counts\n.O\n2.O\n3O",
        "#Life 1.05\n#N\n1 0\n2 1\n0 2\n1 2\n2 2",
        "#Life 1.06\n1 0\n#P 0 1\n..*\n***",
        "x = -5, y = -5, rule = B3/S23\nbo$2bo$3o!",
        "y = 3, x = +3\nbo$2bo$3o!",
    ],
)
def test_gliders_as_people_and_old_programs_type_them(text):
    pattern = parse_pattern(text)
    assert (cells_of(pattern), pattern.warnings) == ({(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}, ())


def test_spaces_that_could_mean_two_things_are_named():
    assert "indented unevenly" in parse_pattern("!\n.O\n  ..O\n  OOO").warnings[0]
    with pytest.raises(LifesaverError, match="line 2: ' ' among the cells"):
        parse_pattern("!\n. O .\n. . O\nO O O")


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        ("x = 1, y = 1\nb!\n#C [[ RLE ship bo$2bo$3o! PASTE ship 0 0 ]]", True),
        ("#C [[ ZOOM 4\n#C PASTE 3o! 5 5\n#C ]]\nx = 1, y = 1\no!", True),
        ("![[ RANDOMIZE ]]\n.", True),
        ('#C Paste this. [[ ZOOM 4 LABEL 0 0 4 "paste here" ]]\no!', False),
    ],
)
def test_a_script_that_places_cells_gets_a_warning(text, warns):
    assert ["script places" in warning for warning in parse_pattern(text).warnings] == [True] * warns


@pytest.mark.parametrize("format_name", WRITERS)
def test_a_far_future_is_read_back(format_name):
    pattern = Pattern(SparseCells.of(picture(GLIDER), 2**198, -(2**198)), generation=2**200)
    back = parse_pattern(WRITERS[format_name](pattern))
    assert back.generation == 2**200
    assert format_name == "plaintext" or back.cells.bounds == pattern.cells.bounds


WRITTEN_WHOLE = {
    "rle": [
        "#CXRLE Pos=-7,12 Gen=40\n#N Glider\n#O Guy\n#C One\n#C\n#C   indented\n#X other\n"
        "x = 5, y = 4, rule = B36/S23:K30*,40\nbo$2bo$3o!\nA note after the end.\n",
        "x = 6, y = 1, rule = LifeHistory\nABCDEF!\n",
    ],
    "life105": ["#Life 1.05\n#D Name: A\n#D Generation: 3\n#D   indented\n#X other\n#R 23/36:T9,9\n#P -2 1\n.*\n*\n"],
    "life106": ["#Life 1.06\n#D Name: A\n#D Author: B\n#D One\n#X other\n#R B2-a/S12\n-5 3\n70 4\n"],
    "plaintext": ["!Name: A\n!Author: B\n!Rule: B36/S23\n!One\n!\n!Two\n.O\nO\n"],
    "macrocell": ["[M2] (Lifesaver)\n#R B36/S23\n#G 7\n#C Name: A\n#C One\n#X other\n.*$\n4 1 0 0 0\n5 0 0 0 2\n"],
}


@pytest.mark.parametrize(("format_name", "text"), [(name, t) for name, texts in WRITTEN_WHOLE.items() for t in texts])
def test_read_then_write_drops_nothing(format_name, text):
    assert WRITERS[format_name](parse_pattern(text)) == text


@pytest.mark.parametrize("format_name", WRITERS)
def test_every_word_outlasts_a_change_of_format(format_name):
    written = WRITERS[format_name](parse_pattern("An archive's title\n" + WRITTEN_WHOLE["rle"][0]))
    again = WRITERS["rle"](parse_pattern(written))
    words = "title", "Gen=40", "Glider", "Guy", "  indented", "other", ":K30*,40", "after the end"
    assert [word for word in words if word not in again] == []


def test_plaintext_keeps_the_place_of_cells_on_a_bounded_board():
    pattern = parse_pattern("#CXRLE Pos=-14,7\nx = 3, y = 1, rule = B3/S23:P30,20\n3o!")
    assert cells_of(parse_pattern(WRITERS["plaintext"](pattern))) == cells_of(pattern)


def test_a_long_rle_is_decoded_across_chunks():
    cells = soup(1, 500, 400, 0.5)
    assert np.array_equal(parse_pattern(WRITERS["rle"](Pattern(SparseCells.of(cells)))).cells.array(), cells)


def test_a_zip_is_read_without_its_clutter(tmp_path):
    with zipfile.ZipFile(tmp_path / "set.dat", "w") as archive:
        for name in "a/", "a/one.rle", "__MACOSX/a/._one.rle", "run.lua", "README.txt", "two":
            archive.writestr(name, GLIDERS["rle"])
    found = patterns_in(tmp_path / "set.dat")
    assert [(file.stem, file.read().population) for file in found] == [("one", 5), ("two", 5)]


def test_the_limits_on_unpacking(tmp_path, monkeypatch):
    (tmp_path / "bomb.gz").write_bytes(gzip.compress(b"b" * (64 * 2**20 + 1), 1))
    with pytest.raises(LifesaverError, match="64 MiB"):
        read_pattern(tmp_path / "bomb.gz")
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 5)  # So that a small zip gets the end record of a large one.
    monkeypatch.setattr(files, "MAX_ZIP_ENTRIES", 10)
    with zipfile.ZipFile(tmp_path / "many.zip", "w") as archive:
        for number in range(11):
            archive.writestr(str(number), "")
    monkeypatch.delattr(zipfile, "ZipFile")  # The count alone must be enough.
    with pytest.raises(LifesaverError, match="11 entries are past the limit of 10"):
        patterns_in(tmp_path / "many.zip")


one_line = st.text(st.characters(categories=("L", "N", "P", "S")), max_size=12) | st.sampled_from(
    ["Name: x", "Rule: none", "x = 3, y = 3", "#Life 1.06", "3o$!"]
)


@pytest.mark.parametrize("format_name", WRITERS)
@settings(max_examples=40)
@given(
    size=st.tuples(st.integers(0, 170), st.integers(0, 9)),
    share=st.sampled_from([0.02, 0.5, 1]),
    place=st.tuples(st.integers(-(10**12), 10**12), st.integers(-99, 99)),
    rule=rules(),
    words=st.tuples(one_line, one_line, st.lists(one_line, max_size=3).map(lambda x: "\n".join(x).strip())),
)
def test_write_then_read_is_the_identity(format_name, size, share, place, rule, words):
    pattern = Pattern(SparseCells.of(soup(0, *size, share), *place), rule, None, *words)
    back = parse_pattern(decode(WRITERS[format_name](pattern).encode()))
    assert (back.rule, back.name, back.author, back.notes) == (rule, *words)
    assert live_set(back.cells.array()) == live_set(pattern.cells.array())
    assert format_name == "plaintext" or back.cells.bounds == pattern.cells.bounds


@pytest.mark.parametrize("states", [3, 25, 256])
def test_rle_and_macrocell_hold_the_states_of_a_generations_rule(states):
    cells = np.random.default_rng(states).integers(states, size=(30, 40), dtype=np.uint8)
    pattern = Pattern(SparseCells.of(cells), parse_rule(f"345/2/{states}"))
    for name in "rle", "macrocell":
        assert parse_pattern(WRITERS[name](pattern)).cells.same_as(pattern.cells)
    for name in set(WRITERS) - {"rle", "macrocell"}:
        with pytest.raises(LifesaverError, match="only RLE"):
            WRITERS[name](pattern)


@settings(max_examples=200)
@given(
    data=st.sampled_from([save(text) for text in GLIDERS.values() for save in (SAVED["clean"], SAVED["gzip"])]),
    edits=st.lists(
        st.tuples(
            st.integers(0, 120),
            st.integers(0, 9),
            st.binary(max_size=3) | st.text("0123456789-$!#\n .*obx=²", max_size=25).map(str.encode),
        ),
        min_size=1,
        max_size=4,
    ),
)
def test_mangled_input_raises_only_our_error(tmp_path, data, edits):
    for at, removed, added in edits:
        data = data[:at] + added + data[at + removed :]
    (tmp_path / "mangled").write_bytes(data)
    with suppress(LifesaverError):
        assert read_pattern(tmp_path / "mangled").cells.highest_state <= 1
