import os
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifesaver.errors import LifesaverError
from lifesaver.rules.parsing import parse_rule
from lifesaver.settings.ini import parse_ini
from lifesaver.settings.layers import load_settings
from lifesaver.settings.saving import save_changes, updated
from lifesaver.settings.schema import Settings
from tests.settings.test_settings import words
from tests.support.programs import wait_for

UNTIDY = """; My own file
Cell-Size: 8   ; big
future_thing = 3
[rules]
lonely = 1 ; generous
[look]
fps = fast # a guess
density = 20%
"""


def test_only_the_values_that_differ_are_changed():
    settings = Settings(cell_size=9, density=20, rule=parse_rule("B3/S123"), trails=3, text="Hi ; there")
    assert updated(UNTIDY, settings).splitlines() == [
        "; My own file",
        "Cell-Size: 9   ; big",
        "future_thing = 3",
        "[rules]",
        "lonely = 1 ; generous",
        "[look]",
        "fps = fast # a guess",
        "density = 20%",
        "trails = 3",
        "",
        "[show]",
        'text = "Hi ; there"',
    ]


def save(path, before, **changes):
    save_changes(before, replace(before, **changes), path)
    return load_settings(path)[0]


def test_a_new_rule_replaces_the_rule_numbers():
    lines = updated(UNTIDY, Settings(cell_size=8, density=20, rule=parse_rule("B36/S23"))).splitlines()
    assert lines[3:6] == ["[rules]", "rule = B36/S23", "; generous"]


def test_what_was_saved_in_the_meantime_stays(tmp_path):
    path = tmp_path / "a.ini"
    path.write_text("speed = 3\ntext = Hello\nlonely = 1\nskip_rules = Maze | Seeds\nscenes = soup, clock\n")
    before = Settings(speed=7, skip_rules=("Maze",), scenes=("soup",))
    after = save(path, before, fps=9, skip_rules=("Coral",), scenes=("soup", "text"))
    assert after == Settings(
        speed=3, text="Hello", lonely=1, fps=9, skip_rules=("Seeds", "Coral"), scenes=("soup", "text", "clock")
    )


def test_a_file_that_mixes_encodings_is_backed_up(tmp_path):
    path, mixed = tmp_path / "a.ini", "text = Grüße\nspeed = 3\n".encode() + b"; caf\xe9\n"
    path.write_bytes(mixed)
    assert save_changes(Settings(), Settings(fps=9), path).read_bytes() == mixed
    assert load_settings(path)[0].speed == 3


def test_bytes_of_no_known_encoding_are_backed_up(tmp_path):
    (tmp_path / "a.ini").write_bytes(b"; \x81\x8d\n")
    assert save_changes(Settings(), Settings(fps=9), tmp_path / "a.ini").read_bytes() == b"; \x81\x8d\n"


def test_a_failure_to_read_is_named_and_costs_nothing(tmp_path, monkeypatch):
    def exhausted(*_):
        raise OSError(24, "Too many open files")

    (tmp_path / "a.ini").write_text(UNTIDY)
    monkeypatch.setattr("lifesaver.settings.ini.open_user_file", exhausted)
    with pytest.raises(LifesaverError, match=r"a\.ini: Too many open files$"):
        save(tmp_path / "a.ini", Settings(), fps=9)
    assert [path.read_text() for path in tmp_path.iterdir()] == [UNTIDY]


@given(old=st.sampled_from(["", "text =", "text = ;c", "text='a'#c", "text = a # c\ntext = b"]), text=words)
def test_words_are_saved_unchanged_over_any_line(old, text):
    assert parse_ini(updated(old, Settings(text=text)), "").values.get("text", "Life") == text


def test_an_unreadable_file_is_backed_up_each_time(tmp_path):
    for junk in b"\0\1\0\0\2" * 9, b";" * (2**20 + 1):
        (tmp_path / "a.ini").write_bytes(junk)
        assert save_changes(Settings(), Settings(fps=7), tmp_path / "a.ini").read_bytes() == junk
        assert load_settings(tmp_path / "a.ini") == (Settings(fps=7), [])
    assert len(list(tmp_path.glob("a.ini.bak*"))) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_a_link_and_a_mode_are_kept(tmp_path):
    (tmp_path / "real").write_text("")
    (tmp_path / "real").chmod(0o600)
    (tmp_path / "link").symlink_to("real")
    save_changes(Settings(), Settings(fps=7), tmp_path / "link")
    assert (tmp_path / "link").is_symlink()
    assert ((tmp_path / "real").stat().st_mode & 0o777, "fps = 7" in (tmp_path / "real").read_text()) == (0o600, True)


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.ini").write_text(UNTIDY)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(LifesaverError, match="No space"):
        save_changes(Settings(), Settings(fps=7), tmp_path / "a.ini")
    assert [path.read_text() for path in tmp_path.iterdir()] == [UNTIDY]


SAVE_FOR_EVER = """
import itertools, pathlib, sys
from lifesaver.settings.saving import Settings, save_changes
for fps in itertools.cycle((7, 8)):
    save_changes(Settings(), Settings(fps=fps, text=str(fps)), pathlib.Path(sys.argv[1]))
"""


@pytest.mark.parametrize("attempt", range(4))
def test_killing_a_save_leaves_the_old_or_the_new_file(tmp_path, programs, attempt):
    path = tmp_path / "a.ini"
    path.write_text(("; " + "remark " * 10_000 + "\n") * 10)
    saver = programs.start(sys.executable, "-c", SAVE_FOR_EVER, path)
    wait_for(lambda: "fps" in path.read_text() and list(tmp_path.glob(".a.ini.*")), "a save in progress", pause=0)
    saver.kill()
    saver.wait()
    assert load_settings(path) in [(replace(Settings(), fps=fps, text=str(fps)), []) for fps in (7, 8)]
    assert path.read_text().count("remark") == 100_000
