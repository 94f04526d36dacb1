"""Other people's files, against Golly."""

import csv
import re
from pathlib import Path

import pytest

from lifesaver.errors import LifesaverError
from lifesaver.rules.tables.table_rule import TableRule
from tests.support.life import bgolly, cells_of, golly_algorithm, read_pattern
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
    assert read_pattern(titled).cells.bounds == (1, -49, 17, 99)


def gollys_patterns():
    return Path(need("/usr/share/golly/Patterns", "golly"))


@pytest.mark.parametrize("generation", [0, 64])
def test_gollys_library_gives_gollys_populations(generation):
    with (public_patterns() / "golly-library.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    reports = evolve(*(gollys_patterns() / row["file"] for row in rows), "--generations", generation)
    found = {row["file"]: report.get("population") for row, report in zip(rows, reports, strict=True)}
    assert found == {row["file"]: int(row[f"population_{generation}"]) for row in rows}


def test_the_rest_of_gollys_library_agrees_with_bgolly_or_is_refused_by_name():
    """The table leaves out rule tables, scripts, birth on 0 and some bounded grids."""
    with (public_patterns() / "golly-library.tsv").open() as table:
        listed = {gollys_patterns() / row["file"] for row in csv.DictReader(table, delimiter="\t")}
    agreed, refusals = [], []
    for path in sorted(set(gollys_patterns().rglob("*.*")) - listed - set(gollys_patterns().rglob("*.zip"))):
        try:
            pattern = read_pattern(path)
        except LifesaverError as error:
            refusals.append(str(error))
            continue
        if isinstance(pattern.rule, TableRule):  # tests/rules/tables has those.
            continue
        universe = pattern.universe()
        while universe.generation < 16:
            universe.advance(16 - universe.generation)
        algorithm = "HashLife" if ".mc" in path.suffixes else golly_algorithm(pattern.rule)
        assert universe.population == bgolly(path, 16, algorithm), path
        agreed.append(path)
    assert len(agreed) == 2
    assert [text for text in refusals if not re.search("unsupported (rule|format)", text)] == []
