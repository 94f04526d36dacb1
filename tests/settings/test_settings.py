import subprocess
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifesaver.errors import LifesaverError
from lifesaver.rules.parsing import parse_rule
from lifesaver.settings.ini import format_ini, parse_ini
from lifesaver.settings.layers import load_preset, load_settings, preset_names, settings_in_turn
from lifesaver.settings.own_presets import parse_preset_name, save_preset
from lifesaver.settings.schema import Settings
from lifesaver.system import places
from tests.patterns.test_pattern_files import SAVED
from tests.support.programs import LIFESAVER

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
        ("palette = #FF6A88, gold, Teal", "#ff6a88, gold, teal"),
        ("palette = #f00,#0f0 , dark red # warm", "#f00, #0f0, dark red"),
        ("palette = #f00 #0f0 #00f ; bright", "#f00, #0f0, #00f"),
        ("palette = red; #0f0", "red, #0f0"),
        ("palette = ember;hot, like coal", "ember"),
        ("palette = ember #hot", "ember"),
        ("overlay = None ; for now", ()),
        ("overlay = text+clock", ("clock", "text")),
        ("monitors = 3, 1 ; not the TV", (1, 3)),
        ("monitors = 1;3", (1, 3)),
        ("monitors = 1 - 2 and 4", (1, 2, 4)),
        ("monitors = Span;wide", "span"),
        ("clock_place = Top Left", "top-left"),
        ("blank_after = 30 min", 30),
        ("night_hours: 22:00-07:00 # dark", (1320, 420)),
        ("night_hours = 22-7", (1320, 420)),
        ("night_hours = 2230 to 630", (1350, 390)),
        ("night_hours = 22h30 \u2013 24h", (1350, 0)),
        ("night_hours = from 10.30 p.m. until 12 AM", (1350, 0)),
        ("night_hours = midnight - 7am", (0, 420)),
        ("night_hours = Off", None),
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
        "rule = B9/S",
        "area = 50,0,10,100",
        "background = #12",
        "scenes =",
        "palette = gold",
        "palette = red, red, red, red, red, red, red, red, red",
        "palette = #f00, #0f0, #00g",
        "palette = red, blue, #00g",
        "monitors = 0",
        "monitors = 3-1",
        "night_hours = 22:00",
        "night_hours = 10-7am",
        "night_hours = 25:00-7:00",
        "night_hours = 0-24",
        "?",
    ],
)
def test_a_bad_value_costs_only_that_setting(tmp_path, line):
    settings, warnings = loaded(tmp_path, f"{CLEAN}{line}\n")
    assert settings == EXPECTED
    assert [warning.partition(": ")[0] for warning in warnings] == [f"{tmp_path / 'my.ini'}, line 10"]


@pytest.mark.parametrize(("span", "hours"), [("22:00-02:00", [0, 1, 22, 23]), ("1am-2:01am", [1, 2])])
def test_night_may_run_over_midnight(span, hours):
    night = parse_ini(f"night_hours = {span}", "x").values["night_hours"]
    assert [hour for hour in range(24) if night.covers(hour, 0)] == hours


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


def test_shown_settings_read_back_whatever_the_systems_encoding(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    shown = subprocess.check_output([*LIFESAVER, "settings", "--show", "--text", "Grüße 生命"])
    assert loaded(tmp_path, shown) == (Settings(text="Grüße 生命"), [])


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


def test_every_preset_sets_the_whole_look():
    for name in preset_names():
        assert set(load_preset(name).values) >= set(load_preset("default").values) > {"glow", "camera", "form"}


def test_no_values_imply_others(tmp_path):
    plain = loaded(tmp_path, "form = solid\ncoloring = single\ntrails = 0\nfades = no\n")[0]
    assert plain == Settings(form="solid", coloring="single", trails=0, fades=False)


def test_a_preset_of_the_users_is_found_by_name_or_by_path(tmp_path):
    look = Settings(palette="#ff6a88, gold", rule=parse_rule("345/2/4"), background="ivory", cell_size=9)
    sent = tmp_path / "from a friend.ini"
    sent.write_bytes(save_preset("Blue Hour", replace(look, text="Private", fps=7)).read_bytes())
    for name in "Blue Hour", "blue_hour", str(sent):
        assert Settings().overlaid(load_preset(name).values) == look
    with pytest.raises(LifesaverError, match=r"no preset 'dusk'.*Blue Hour"):
        load_preset("dusk")


@pytest.mark.parametrize("name", ["", "../up", "a|b", ".hidden", "NUL", "Day & Night", "x" * 61])
def test_a_name_that_would_not_work_everywhere_is_refused(name):
    with pytest.raises(LifesaverError):
        parse_preset_name(name)


def test_presets_take_turns_below_the_flags(tmp_path):
    ini = "presets = calm | gone | Embers\nbackground = navy"
    turns = settings_in_turn(loaded(tmp_path, ini, {"glow": 7})[0])
    assert [(s.palette, s.glow, s.background) for s in turns] == [("ocean", 7, "navy"), ("ember", 7, "navy")]
    [chosen] = settings_in_turn(loaded(tmp_path, ini, load_preset("maze").values, {})[0])
    assert str(chosen.rule) == "B3/S12345"


@pytest.mark.parametrize("filler", ["\r", " ", '"', "; ", "1,"])
def test_a_long_run_of_one_character_is_read(tmp_path, filler):
    """A reader that is quadratic would take hours."""
    lines = [f"{name} = 1{filler * 100_000}x" for name in ("speed", "area", "palette", "scenes")]
    assert loaded(tmp_path, "\n".join([*lines, "fps = 9"]))[0].fps == 9
