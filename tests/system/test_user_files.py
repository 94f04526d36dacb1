import os
import random
import sys
from pathlib import Path

import pytest

from lifesaver.errors import LifesaverError
from lifesaver.settings.layers import load_settings
from lifesaver.settings.saving import save_changes
from lifesaver.settings.schema import Settings
from lifesaver.system import places
from lifesaver.system.files import decode, open_user_file

needs_pipes = pytest.mark.skipif(sys.platform == "win32", reason="needs named pipes")


@pytest.mark.parametrize(
    ("page", "words"),
    [("cp1252", "Hélène, più, 5 €"), ("cp1251", "С днём рождения"), ("cp1250", "Łódź"), ("cp932", "こんにちは")],  # noqa: RUF001
)
@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("form", ["text = {}\n", "!Name: {}\nO..O....OO....OOOO.O\n.*..**.*\n"])
def test_unicode_and_the_systems_code_page_are_read(monkeypatch, page, words, encoding, form):
    monkeypatch.setattr("lifesaver.system.files.CODE_PAGE", page)
    assert decode(form.format(words).encode(encoding or page)) == form.format(words)


def test_rows_of_cells_are_never_taken_for_another_encoding():
    chance = random.Random(1)
    for _ in range(500):
        rows = "".join(chance.choices("..OO\n", k=chance.randint(1, 99)))
        text = f"!{chance.choice(['', '♥', '5 €'])}\n{rows}O\n"
        assert decode(text.encode()) == text


def test_line_ends():
    assert decode(b"a\r\nb\r\r\nc\r\rd\n\re") == "a\nb\nc\n\nd\n\ne\n"


@needs_pipes
def test_an_ini_that_is_a_pipe_neither_blocks_nor_is_replaced():
    path = places.settings_file()
    path.parent.mkdir(parents=True)
    os.mkfifo(path)
    settings, [warning] = load_settings()
    assert (settings, "pipe" in warning) == (Settings(), True)
    assert load_settings(path)[0] == Settings()
    with pytest.raises(LifesaverError, match="pipe"):
        save_changes(Settings(), Settings(fps=9), path)
    assert path.is_fifo()


@needs_pipes
def test_a_pipe_that_was_asked_for_is_read():
    reader, writer = os.pipe()
    os.write(writer, b"fps = 9")
    with pytest.raises(OSError, match="in time"), open_user_file(Path(f"/dev/fd/{reader}"), 0.01) as file:
        file.read()
    os.write(writer, b"fps = 8")
    os.close(writer)
    assert load_settings(Path(f"/dev/fd/{reader}")) == (Settings(fps=8), [])
    assert load_settings(Path(os.devnull)) == (Settings(), [])
    os.close(reader)
