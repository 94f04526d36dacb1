"""Spelling rules and topologies, and what a rule says of itself."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.topology import Topology, parse_topology
from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats.registry import WRITERS, parse_pattern
from lifesaver.rules.aliases import ALIASES
from lifesaver.rules.families.life_like import CONWAY
from lifesaver.rules.parsing import NAMED_RULES, parse_bounded_rule, parse_rule
from lifesaver.rules.variants import numbers_in, with_numbers, with_states
from tests.support.life import picture

MAP_OF_LIFE = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
SPELLINGS = {
    "B3/S23": ["b3/s23", "B3S23", "S23/B3", "23/3", " Life ", "B3/S32", "B3_S23", "23/3/2", "B3/S2aceikn3", "B3/23"],
    "B234/S": ["B234", "/234", "Serviettes"],
    "B2/S34H": ["b2s34h", "34/2H"],
    "B2-a/S12": ["B2cekin/S12", "B2ce2kin/S12", "b2-as12", "12/2-a", "Just Friends"],
    "B3/S23-a4ei6": ["B3_S23-a4ie6"],
    "B2o3o4m5/S2H": ["b2-mp3o4m5s2omph"],
    "2m/2o/3H": ["B2o/S2m/C3H"],
    "B4aceikny/S": ["B4-qjrtwz/S"],
    "345/2/4": ["B2/S345/C4", "B2/S345/G4", "B2S345/4", "345_2_4", "g4b2s345", "star wars"],
    "1e2-a3/2ce3ae/4": ["B2ec3ea/S1e2-a3/4"],
    "34/2/5H": ["B2/S34/5h"],
    MAP_OF_LIFE: [MAP_OF_LIFE + "==", MAP_OF_LIFE + "/2"],
    "MAPAB/12A/3": ["MAPAB/12A==/3"],
    BOSCO: [BOSCO.lower(), "5,34,45,34,58", "R5,C2,M1,S34-58,B34-45", "Bosco’s rule"],  # noqa: RUF001
    "R3,C0,S0,7-12,B8,20-27,N2": ["R3,C2,S0,7-12,B8,20-27,N2"],
    "W30": ["w30"],
}


@pytest.mark.parametrize("usual", SPELLINGS)
def test_spellings_of_a_rule(usual):
    assert str(parse_rule(usual)) == usual
    assert {parse_rule(text) for text in SPELLINGS[usual]} == {parse_rule(usual)}


@pytest.mark.parametrize("name", NAMED_RULES)
def test_a_named_rule_is_listed_in_its_usual_spelling(name):
    assert str(parse_rule(name)) == NAMED_RULES[name]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Unheard", "put Unheard.rule beside the pattern"),
        ("JvN29", "algorithm of their own"),
        ("", "spell it like"),
        ("B7/S2H", "counts 7.*only 6"),
        ("B39/S23", "counts 9"),
        ("B1a/S", "'a' in '1a'.*letters ce"),
        ("B3/S8c", "takes no letters"),
        ("B2a/S2H", "'a' in '2a'.*letters omp"),
        ("B2a/S2V", "cannot go with V"),
        ("B22a/S", "'2' and '2a' both count 2"),
        ("B2a2-c/S", "'2a' and '2-c' both count 2"),
        ("B13/SLV", "on triangles"),
        ("B1xyz/S1L", "on triangles"),
        ("R1,C2,S1,B1,10,11,12,NL", "on triangles"),
        ("R1,C0,S2,B3,NW123401323", "NW123401323 is none of"),
        ("B3/S23Investigator", "Investigator states"),
        ("B3/S23!x", "'!x' cannot follow 'B3/S23'"),
        ("23/3/257", "2 to 256 states, not 257"),
        ("23/03/4", "birth on 0"),
        ("MAPabc", "not by 3"),
        ("MAPab?cde", r"'\?'"),
        ("W31", "even"),
        ("R501,C0,M1,S1..2,B1..2,NM", "1 to 500, not 501"),
        ("R1,C0,M1,S1..10,B1..2,NM", "S counts 10.*only 9"),
        ("R1,C0,M1,S3..2,B1..2,NM", r"S3\.\.2"),
        ("R1,C0,M2,S1..2,B1..2,NM", "'M2'"),
        ("R1,C0,M1,S1..2", "ends where.*B34"),
        ("R1,C0,M1,S1..2,B1..2,NQ", "NQ"),
        ("B3/S23:X3", "after the colon"),
        ("B3/S23:K0,20", "size of 0"),
        ("B3/S23:S3,4", "equal"),
        ("B3/S23:T3+1,4+1", "one pair"),
        ("B3/S23:T0,4+1", "tube"),
        ("B3/S23:T3*,4", "only a Klein bottle"),
        ("B3/S23:K3*,4*", "cross-surface"),
    ],
)
def test_a_malformed_rule_is_refused_by_name_with_its_fault(text, fault):
    with pytest.raises(LifesaverError, match=f"unsupported rule .*{fault}") as refusal:
        parse_bounded_rule(text)
    assert text in str(refusal.value)


@settings(max_examples=150)
@given(
    text=st.sampled_from([usual + suffix for usual in SPELLINGS for suffix in ("", ":K30*+1,20")]),
    edits=st.lists(st.tuples(st.integers(0, 30), st.integers(0, 3), st.text("0189/_-.,:*+BSHaczİ²", max_size=3))),
)
def test_a_mangled_rule_is_refused_or_reads_back(text, edits):
    for at, removed, added in edits[:3]:
        text = text[:at] + added + text[at + removed :]
    found = None
    with suppress(LifesaverError):
        found = parse_bounded_rule(text)
    if found:
        assert parse_bounded_rule(f"{found[0]}{found[1] or ''}") == found


def test_the_three_classic_numbers():
    assert numbers_in(CONWAY) == (2, 3, 3)
    assert str(with_numbers(CONWAY, lonely=1, crowd=5)) == "B3/S12345"
    assert str(with_numbers(parse_rule("B36/S238"), birth=2)) == "B2/S238"
    assert str(with_numbers(parse_rule("345/2/4"), lonely=2)) == "2345/2/4"
    assert [numbers_in(parse_rule(text)) for text in ("B36/S23", "B3/S238", "tlife", BOSCO)] == [None] * 4


@pytest.mark.parametrize("text", ["B3/S23", "B2-a/S12", MAP_OF_LIFE, BOSCO])
def test_states_can_be_added_and_taken_away(text):
    rule = with_states(parse_rule(text), 5)
    assert (rule.colors.decay, rule.ages, rule.hashlife_tables()) == ((0, 0.25, 0.5, 0.75), False, ())
    assert with_states(rule, 2) == parse_rule(text)


def test_descriptions():
    assert CONWAY.description == "A cell is born with 3 of its 8 neighbors alive, and survives with 2 or 3."
    assert "fades for one generation" in parse_rule("/2/3").description
    assert "34 to 45 of the 121 cells" in parse_rule(BOSCO).description


def test_rules_that_mean_life_have_its_table():
    assert (
        parse_rule(MAP_OF_LIFE).hashlife_tables()
        == parse_rule("B0123478/S01234678").hashlife_tables()
        == CONWAY.hashlife_tables()
    )


def test_birth_on_zero_with_survival_on_eight():
    board = parse_pattern("x = 3, y = 3, rule = B03/S238:T16,16\nb2o$2o$bo!").board()
    board.advance(30)
    assert board.population == 157


@pytest.mark.parametrize("format_name", WRITERS)
def test_rules_that_alternate_keep_their_phase_through_a_file(format_name):
    pattern = parse_pattern("x = 3, y = 3, rule = B03/S23\nb2o$2o$bo!")
    straight = pattern.board()
    straight.advance(3)
    resumed = parse_pattern(WRITERS[format_name](pattern.evolved(straight))).board()
    straight.advance(4)
    resumed.advance(4)
    assert np.array_equal(resumed.cells().array(), straight.cells().array())


@pytest.mark.parametrize(
    ("shape", "rows"),
    [
        ("2", "..O.. .OOO. OO.OO .OOO. ..O.."),
        ("+", "..O.. ..O.. OO.OO ..O.. ..O.."),
        ("X", "O...O .O.O. ..... .O.O. O...O"),
        ("*", "O.O.O .OOO. OO.OO .OOO. O.O.O"),
        ("#", ".O.O. OOOOO .O.O. OOOOO .O.O."),
        ("B", ".O.O. O.O.O .O.O. O.O.O .O.O."),
        ("D", "O.O.O .O.O. O...O .O.O. O.O.O"),
        ("H", "OOO.. OOOO. OO.OO .OOOO ..OOO"),
        ("A", "O.O.. .OO.. OO.OO ..OO. ..O.O"),
        ("3", "O.... .O... ...OO ..O.. ..O.."),
    ],
)
def test_a_lone_cell_draws_its_neighborhood(shape, rows):
    board = parse_rule(f"R2,C2,S,B1,N{shape}").universe()
    board.put(SparseCells.of(picture("O")))
    board.advance(1)
    assert np.array_equal(board.cells().array(), picture(rows))


@pytest.mark.parametrize(
    ("rule", "cells", "period", "distance"),
    [
        ("B2o3o4m5/S2H", "bo$3o!", 30, 0),  # AlephAlpha's rotating oscillator.
        (
            "R10,C0,S114-196,B99-200,NH",  # Saka's solid ship.
            "3b4o$2bo$bob6o$ob8o$b11obo$b12obo$14o$ob13o$b7o2b5o$3b5o3b5o$2b7o2b6o$"
            "4b13o$3b14obo$5b12obo$6b11obo$6bob9obo$8bob6obo$10bob3obo$11b2o2bo!",
            106,
            4,
        ),
    ],
)
def test_hexagonal_rules_that_bgolly_lacks_give_published_periods(rule, cells, period, distance):
    pattern = parse_pattern(f"x = 0, y = 0, rule = {rule}\n{cells}")
    board = pattern.board()
    board.advance(period)
    assert np.array_equal(board.cells().array(), pattern.cells.array())
    assert min(abs(board.bounds.left), abs(board.bounds.top)) == distance
    assert pattern.rule.lattice.name == "hexagonal"


def test_a_hexagonal_map_keeps_its_births_when_it_gains_states():
    rule = parse_rule("MAPAg2Zh947v+9KwZpS8HOnYQ")
    assert with_states(rule, 3).base == with_states(rule, 2) == rule


def test_a_shifted_torus_joins_as_in_golly():
    x, y, exists = Topology.torus(4, 4, shift_y=1).wrapped(np.array([2, -3, 0]), np.array([0, 0, 2]))
    assert (x.tolist(), y.tolist(), exists.all()) == ([-2, 1, 0], [1, -1, -2], True)


def test_a_topology_with_no_end_is_none():
    assert [parse_topology(text) for text in ("T0,0", ":T", ":")] == [None] * 3
    assert [str(parse_topology(text)) for text in ("T,20", "T30,", "P30")] == [":T0,20", ":T30,30", ":P30,30"]
    assert parse_topology(":t0,68").description == "an endless tube, 68 cells high"


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("DryLife", "B37/S23"),
        ("pedestrian life", "B38/S23"),
        ("Move", "B368/S245"),
        ("Gnarl", "B1/S1"),
        ("Day_and_Night", "B3678/S34678"),
        ("3-4 Life", "B34/S34"),
        ("Conway's Game of Life", "B3/S23"),
        ("r5b34t45s34t58", NAMED_RULES["Bosco's Rule"]),
        ("g4r2b4t4s10t19", "R2,C4,M1,S10..19,B4..4,NM"),
    ],
)
def test_usual_names_and_catagolues_spellings(text, spelling):
    assert str(parse_rule(text)) == spelling


def test_no_alias_is_hidden_by_another_name():
    assert {name: str(parse_rule(name)) for name in ALIASES} == ALIASES
