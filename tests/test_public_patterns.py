"""Other people's files, against Golly."""

import csv
import re
from pathlib import Path

import pytest

from lifesaver.errors import LifesaverError
from lifesaver.patterns.files import patterns_in, read_pattern
from lifesaver.system.files import decode
from tests.support.life import bgolly, cells_of
from tests.support.needs import need, public_patterns
from tests.support.programs import evolve


@pytest.mark.parametrize("generation", [0, 100])
def test_the_corpus_gives_gollys_populations(generation):
    folder = public_patterns()
    with (folder / "expected.tsv").open() as table:
        expected = {r["file"]: int(r[f"population_{generation}"]) for r in csv.DictReader(table, delimiter="\t")}
    reports = evolve(folder / "corpus.zip", "--generations", generation)
    assert {r["file"].partition("corpus.zip/")[2]: r.get("population") for r in reports} == expected


def test_archive_titles_do_not_change_the_line_puffer():
    clean, titled = (public_patterns() / name for name in ("LINEPUF.LIF", "LINEPUF-with-archive-title.txt"))
    assert cells_of(read_pattern(titled)) == cells_of(read_pattern(clean))
    assert read_pattern(titled).box == (1, -49, 17, 99)


def readable_by_bgolly(file, folder):
    """bgolly counts LifeHistory's dead marker cells, so they are rewritten as plain Life."""
    with file.open() as source:
        data = source.read()
    head, history, body = decode(data).partition("rule = LifeHistory")
    if history:
        suffix, _, cells = body.partition("\n")
        data = f"{head}rule = B3/S23{suffix}\n{cells.translate(str.maketrans('ACEBDF.', 'ooobbbb'))}".encode()
    path = folder / Path(file.label).name
    path.write_bytes(data)
    return path


def test_gollys_collection_agrees_with_bgolly_or_is_refused_by_name(tmp_path):
    agreed, refusals = 0, []
    for path in sorted(Path(need("/usr/share/golly/Patterns", "golly")).rglob("*.*")):
        try:
            found = patterns_in(path)
        except LifesaverError as error:
            found = []
            refusals.append(str(error))
        for file in found:
            try:
                colony = file.read().colony()
            except LifesaverError as error:
                refusals.append(str(error))
                continue
            colony.step(16)
            algorithm = "HashLife" if ".mc" in file.label else "QuickLife"
            algorithm = "Generations" if colony.board.rule.states > 2 else algorithm
            assert colony.board.population == bgolly(readable_by_bgolly(file, tmp_path), 16, algorithm), file.label
            agreed += 1
    assert agreed > 150
    assert [text for text in refusals if not re.search("unsupported (rule|format)|size .*limit", text)] == []
