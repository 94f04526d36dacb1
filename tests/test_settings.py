from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifesaver.engine.rule import parse_rule
from lifesaver.settings.ini import format_ini, parse_ini
from lifesaver.settings.layers import load_preset, load_settings, preset_names
from lifesaver.settings.schema import SCHEMA, Settings
from lifesaver.system import places
from tests.test_pattern_files import SAVED

CLEAN = "[board]\ncell_size = 8\ndensity = 20\nwrap = no\nspeed = 12.5\n[look]\ncolor = #ff8000\n[show]\ntext = Café\n"
EXPECTED = Settings(cell_size=8, density=20, wrap=False, speed=12.5, color="#ff8000", text="Café")


def loaded(tmp_path, data, *later):
    (tmp_path / "my.ini").write_bytes(data if isinstance(data, bytes) else data.encode())
    return load_settings(tmp_path / "my.ini", *later)


@pytest.mark.parametrize("saved", [name for name in SAVED if name not in ("gzip", "titles")])
def test_any_encoding_and_line_end(tmp_path, saved):
    assert loaded(tmp_path, SAVED[saved](CLEAN)) == (EXPECTED, [])


def test_an_untidy_file_reads_like_a_clean_one(tmp_path):
    untidy = """
        Cell-Size: 3
        CELL SIZE = '8' ; the last wins
        [ Look ]  # the wrong section
        density=20%
        wrap : OFF # no edges
        speed = 12,5;fast
        Colour = #FF8000 # orange
        text = "Café"
    """
    assert loaded(tmp_path, untidy) == (EXPECTED, [])


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("max_age = 1,000", 1000),
        ("max_age = 10 000", 10_000),
        ("speed = 1,000", 1000),
        ("speed = 1.500", 1.5),
        ("trails = 2,5 s", 2.5),
        ("area = 10%, 0, 90%, 100%", (10, 0, 90, 100)),
        ("area = 12,5; 0; 87,5; 100", (12.5, 0, 87.5, 100)),
        ("scenes = Clock; soup", ("soup", "clock")),
        ("scenes = soup; clock ; my picks", ("soup", "clock")),
        ("scenes = soup ; only these", ("soup",)),
        ("text = We are #1;really", "We are #1;really"),
        ("text = 100% $HOME %(x)s ; remark", "100% $HOME %(x)s"),
        ('text = "Hi" she said', '"Hi" she said'),
        (r"pattern_folder = C:\new\table", r"C:\new\table"),
        ("background = Dark Slate Gray", "dark slate gray"),
    ],
)
def test_spellings_of_values(line, value):
    reading = parse_ini(line, "x")
    assert (list(reading.values.values()), reading.warnings) == ([value], [])


@pytest.mark.parametrize(
    "line",
    [
        "fps = 0",
        "fps = 2.5",
        "trails = nan",
        "rule = B0/S",
        "area = 50,0,10,100",
        "background = #12",
        "scenes =",
        "?",
    ],
)
def test_a_bad_value_costs_only_that_setting(tmp_path, line):
    settings, warnings = loaded(tmp_path, f"{CLEAN}{line}\n")
    assert settings == EXPECTED
    assert [warning.partition(": ")[0] for warning in warnings] == [f"{tmp_path / 'my.ini'}, line 10"]


def test_a_misspelled_name_gets_a_hint():
    assert "did you mean density?" in parse_ini("densty = 3", "x").warnings[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b";" * (2**20 + 1), "1 MiB"), (b"\0\1\0\0\2" * 9, "not a text")],
    ids=["large", "binary"],
)
def test_an_unreadable_file_gives_the_defaults(tmp_path, data, cause):
    settings, [warning] = loaded(tmp_path, data)
    assert settings == Settings()
    assert cause in warning


@pytest.mark.parametrize(
    ("ini", "flags", "rule"),
    [
        ("lonely = 1\nrule = B36/S23", {}, "B36/S123"),
        ("rule = B36/S23", {"birth": 2}, "B2/S23"),
        ("rule = B3678/S34678", {"crowd": 8}, "B3678/S34678"),
        ("lonely = 5", {"crowd": 6}, "B3/S56"),
        ("lonely = 1\ncrowd = 5", {"rule": parse_rule("B36/S23")}, "B36/S23"),
        ("rule = B2/S34H\nbirth = 7\ncrowd = 8", {}, "B2/S3456H"),
    ],
)
def test_rule_numbers_and_layers(tmp_path, ini, flags, rule):
    assert str(loaded(tmp_path, ini, flags)[0].life_rule) == rule


words = st.text(st.sampled_from("\"';#=:% \\|“”a") | st.characters(exclude_categories=("Cc", "Cs")), max_size=15)


@given(text=words, names=st.lists(words.map(str.strip).filter(bool), max_size=3).map(tuple))
def test_the_users_words_read_back_unchanged(text, names):
    settings = Settings(text=text, pattern_folder=text, skip_patterns=names)
    assert Settings().overlaid(parse_ini(format_ini(settings), "x").values) == settings


@given(st.lists(st.tuples(st.sampled_from(list(SCHEMA)), st.text(max_size=12) | st.text("0123456789.,e-%; "))))
def test_no_value_stops_the_reader(lines):
    reading = parse_ini("\n".join(f"{name} = {value}" for name, value in lines), "x")
    assert set(reading.values) <= set(SCHEMA)


def test_the_commented_default_is_the_schema():
    shipped = (places.shipped("config") / "lifesaver.ini").read_text("utf-8")
    assert shipped.endswith(format_ini(Settings(), commented=True))
    assert Settings(density=1).overlaid(parse_ini(shipped, "x").values) == Settings()


@pytest.mark.parametrize("name", preset_names())
def test_presets_are_clean_and_each_undoes_any_other(name):
    assert parse_ini((places.shipped("config") / "presets" / f"{name}.ini").read_text(), name).warnings == []
    assert load_preset(name).description
    changed = replace(Settings().overlaid(load_preset(name).values), color="random")
    assert changed.overlaid(load_preset("default").values) == Settings()
