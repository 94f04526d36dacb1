import os
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifesaver.engine.rule import parse_rule
from lifesaver.errors import LifesaverError
from lifesaver.settings.ini import parse_ini
from lifesaver.settings.layers import load_settings
from lifesaver.settings.saving import save_settings, updated
from lifesaver.settings.schema import Settings
from tests.support.programs import wait_for
from tests.test_settings import words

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
        "rule = B3/S123",
        "; generous",
        "[look]",
        "fps = 20 # a guess",
        "density = 20%",
        "trails = 3",
        "",
        "[show]",
        'text = "Hi ; there"',
    ]


@given(old=st.sampled_from(["", "text =", "text = ;c", "text='a'#c", "text = a # c\ntext = b"]), text=words)
def test_words_are_saved_unchanged_over_any_line(old, text):
    assert parse_ini(updated(old, Settings(text=text)), "").values.get("text", "Life") == text


def test_an_unreadable_file_is_backed_up_each_time(tmp_path):
    for junk in b"\0\1\0\0\2" * 9, b";" * (2**20 + 1):
        (tmp_path / "a.ini").write_bytes(junk)
        assert save_settings(Settings(fps=7), tmp_path / "a.ini").read_bytes() == junk
        assert load_settings(tmp_path / "a.ini") == (Settings(fps=7), [])
    assert len(list(tmp_path.glob("a.ini.bak*"))) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_a_link_and_a_mode_are_kept(tmp_path):
    (tmp_path / "real").write_text("")
    (tmp_path / "real").chmod(0o600)
    (tmp_path / "link").symlink_to("real")
    save_settings(Settings(fps=7), tmp_path / "link")
    assert (tmp_path / "link").is_symlink()
    assert ((tmp_path / "real").stat().st_mode & 0o777, "fps = 7" in (tmp_path / "real").read_text()) == (0o600, True)


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.ini").write_text(UNTIDY)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(LifesaverError, match="No space"):
        save_settings(Settings(), tmp_path / "a.ini")
    assert [path.read_text() for path in tmp_path.iterdir()] == [UNTIDY]


SAVE_FOR_EVER = """
import itertools, pathlib, sys
from lifesaver.settings.saving import Settings, save_settings
for fps in itertools.cycle((7, 8)):
    save_settings(Settings(fps=fps, text=str(fps)), pathlib.Path(sys.argv[1]))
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
