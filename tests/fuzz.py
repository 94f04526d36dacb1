"""python -m tests.fuzz pattern|rule|table|csv [libFuzzer's options]. It needs atheris, and CI does not run it."""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["lifesaver"]):
    import lifesaver.engine.topology

# The kernels are imported outside those blocks, since numba cannot compile them once they are instrumented.
import lifesaver.ecosystem.kernels
import lifesaver.engine.bitboard.growing_board
import lifesaver.engine.hashlife.listing
import lifesaver.engine.hashlife.universe
import lifesaver.engine.tables.table_board  # noqa: F401

with atheris.instrument_imports(include=["lifesaver"]):
    from lifesaver.ecosystem.files.columns import COLUMNS
    from lifesaver.ecosystem.files.reading import load_ecosystem
    from lifesaver.engine.array_board import ArrayBoard
    from lifesaver.errors import LifesaverError
    from lifesaver.patterns.files import patterns_in
    from lifesaver.patterns.formats import macrocell  # noqa: F401
    from lifesaver.patterns.formats.registry import WRITERS, parse_pattern
    from lifesaver.rules.parsing import NAMED_RULES, parse_bounded_rule
    from lifesaver.rules.tables.table_rule import TableRule
    from lifesaver.system.files import decode

import io
import zipfile
from itertools import cycle

from tests.ecosystem.test_ecosystem_files import FOLDER, folder_with
from tests.patterns.test_pattern_files import GLIDERS, SAVED, WRITTEN_WHOLE
from tests.rules.tables.test_rule_files import HEAD, TREE
from tests.rules.test_against_golly import TOPOLOGIES
from tests.rules.test_rules import SPELLINGS
from tests.support.tables import FALL


def pattern(data, path):
    path.write_bytes(data)
    for file in patterns_in(path):
        found = file.read()
        if found.population < 10_000:
            check_save(found, "rle")
        if not found.population or found.cells.bounds.area < 10_000:
            formats = ["macrocell"] if found.rule.states > 2 or isinstance(found.rule, TableRule) else list(WRITERS)
            check_save(found, formats[sum(data) % len(formats)])


def check_save(found, format_name):
    text = WRITERS[format_name](found)
    try:
        again = parse_pattern(text)
    except LifesaverError as error:
        raise AssertionError(f"{error}\n{text}") from error
    if format_name == "plaintext":  # It has no position.
        assert again.cells.array().tolist() == found.cells.array().tolist(), text
    else:
        assert again.cells.same_as(found.cells), text
    assert again.full_rule == found.full_rule, text


def rule(data, _):
    found, topology = parse_bounded_rule(data.decode(errors="replace"))
    assert found.description
    try:
        assert parse_bounded_rule(f"{found}{topology or ''}") == (found, topology)
    except LifesaverError as error:
        raise AssertionError(found) from error


def table(data, _):
    """Whatever is read must run alike with and without kernels, and survive a save."""
    found = parse_pattern("x = 3, y = 2, rule = Bad:T5,4\nobo$2o!\n@RULE Bad\n" + decode(data))
    board, plain = found.board(), ArrayBoard(found.rule.array_step(plain=True), found.topology)
    plain.put(found.placed_cells())
    for each in board, plain:
        each.advance(2)
    assert board.cells().same_as(plain.cells())
    assert parse_pattern(WRITERS[("rle", "macrocell")[len(data) % 2]](found)).rule == found.rule


def csv(data, path):
    part = path.with_name(f"{list(COLUMNS)[sum(data[:1]) % 9]}.csv")
    part.write_bytes(data[1:])
    try:
        load_ecosystem(path.parent)
    finally:
        part.write_text(FOLDER.get(part.stem, "x,y"), "utf-8")


def seeds():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("a.rle", GLIDERS["rle"])
    tables = FOLDER | {"Initial": "x,y,state,species,sex,stage,born,level\n1,2,inhabited,<b>,male,egg,3,\n"}
    bounded_rules = [text + topology for text, topology in zip(SPELLINGS, cycle(TOPOLOGIES))]
    return {
        pattern: [
            archive.getvalue(),
            b"x=2,y=2,rule=3/2/99:T9,9\npAB$.C!",
            *(f"x = 2, y = 1, rule = {text}, fps = 9\n2o!".encode() for text in bounded_rules),
            b"xq4_1w5y23z7/b3s23",
            b"#MCell 4\n#GAME Larger than Life\n#RULE R2,C3,M1,S3..6,B3..4,NN\n#L AB",
            b"[M2]\n#R LifeSuper\n1 1 6 0 25\n2 0 1 0 1",
            b"#MCell 4\n#GAME Generations\n#RULE 2/3/99\n#BOARD 9x9\n#WRAP 1\n#L 2aB$.C",
            b"[M2]\n#R /2/4\n1 1 2 0 3\n2 0 1 0 1",
            *(text.encode() for texts in WRITTEN_WHOLE.values() for text in texts),
            *(s(t) for t in GLIDERS.values() for s in SAVED.values()),
        ],
        rule: [text.encode() for text in (*NAMED_RULES.values(), *bounded_rules)],
        table: [
            text.partition("\n")[2].encode()
            for text in (
                FALL + "@COLORS\n1 2 3 4\n0 0 0 9 9 9\n@NAMES\n1 drop",
                TREE,
                HEAD + "010002\n1,{0,1},0,0,0,0",
                HEAD.replace("vonNeumann", "Moore").replace("none", "permute") + "var a={1,2}\n0,a,a,1,0,0,0,0,0,a",
                HEAD.replace("vonNeumann", "hexagonal").replace("none", "rotate6reflect") + "01000001",
            )
        ],
        csv: [bytes([list(COLUMNS).index(part)]) + text.encode() for part, text in tables.items()],
    }


def main():
    target = {function.__name__: function for function in (pattern, rule, table, csv)}[sys.argv[1]]
    with tempfile.TemporaryDirectory() as scratch:
        corpus, path = Path(scratch, "corpus"), folder_with(Path(scratch, "work")) / "input"
        corpus.mkdir()
        for number, seed in enumerate(seeds()[target]):
            (corpus / str(number)).write_bytes(seed)

        def try_one(data):
            with suppress(LifesaverError):
                target(data, path)

        for seed in seeds()[target]:  # No seed may be refused. This also compiles any kernels before the clock starts.
            target(seed, path)
        atheris.Setup([sys.argv[0], "-timeout=10", *sys.argv[2:], str(corpus)], try_one)
        atheris.Fuzz()


main()
