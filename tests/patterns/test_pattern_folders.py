"""The user's pattern folder may hold anything."""

import gzip
import io
import os
import random
import zipfile

import psutil
import pytest

from lifesaver.errors import LifesaverError
from lifesaver.patterns.collection import read_for_show, user_collection, why_not_shown
from lifesaver.patterns.files import PatternFile
from lifesaver.patterns.formats.limits import MIB
from lifesaver.system import places

GLIDER = "bo$2bo$3o!"


def write_zip(path, entries):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in entries.items():
            archive.writestr(name, text)


def causes(folder):
    return {key: why_not_shown(file) for key, file in user_collection(str(folder)).items()}


def test_no_zip_is_held_open(tmp_path):
    for number in range(1100):
        write_zip(tmp_path / f"{number}.zip", {"glider.rle": GLIDER})
    files = user_collection(str(tmp_path))
    assert [read_for_show(file).population for file in files.values()] == [5] * 1100
    assert not [file for file in psutil.Process().open_files() if file.path.endswith(".zip")]


def test_each_file_that_cannot_run_says_why(tmp_path):
    write_zip(tmp_path / "good.zip", {"a.rle": GLIDER})
    write_zip(tmp_path / "songs.zip", {"a.mp3": ""})
    (tmp_path / "cut.zip").write_bytes((tmp_path / "good.zip").read_bytes()[:50])
    (tmp_path / "song.mp3").write_bytes(b"ID3")
    (tmp_path / "empty.rle").write_text("x = 3, y = 3\n3b!")
    (tmp_path / "typo.rle").write_text("x = 3, y = 1\n3o?!")
    (tmp_path / "vast.rle.gz").write_bytes(gzip.compress(b"b" * 17 * MIB, 1))
    found = causes(tmp_path)
    assert found.pop("good.zip/a.rle") == ""
    expected = {
        "songs.zip": "no pattern files",
        "cut.zip": "not a zip",
        "empty.rle": "no live cells",
        "typo.rle": "line 2",
        "vast.rle.gz": "16 MiB",
    }
    assert found.keys() == expected.keys()
    for name, cause in found.items():
        assert expected[name] in cause
        assert str(tmp_path) not in cause


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
@pytest.mark.parametrize("name", ["x.zip", "x.rle"])
def test_a_pipe_is_never_opened(tmp_path, name):
    os.mkfifo(tmp_path / name)
    assert "pipe" in causes(tmp_path)[name]
    assert "pipe" in causes(tmp_path / name)[name]


@pytest.mark.parametrize("data", [random.Random(1).randbytes(MIB), bytes(MIB)], ids=["noise", "zeros"])
def test_a_binary_file_is_told_from_its_start(data):
    class Watched(io.BytesIO):
        def close(self):
            self.bytes_read = self.tell()

    song = Watched(data)
    with pytest.raises(LifesaverError, match="not a text file"):
        read_for_show(PatternFile("song", lambda: song))
    assert song.bytes_read < MIB / 8


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
def test_a_file_over_4_mib_is_read(tmp_path, encoding):
    (tmp_path / "long.rle").write_text(f"#C {'words ' * 1000}\n" * 750 + GLIDER, encoding)
    assert causes(tmp_path) == {"long.rle": ""}


def test_a_missing_folder_is_logged(tmp_path):
    assert user_collection(str(tmp_path / "gone")) == {}
    assert "gone" in places.log_file().read_text()
