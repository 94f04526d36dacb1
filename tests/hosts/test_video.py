"""`render` to video, through the real FFmpeg."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

from lifesaver.cli import main
from lifesaver.hosts.render_mark import is_marked
from tests.support.needs import need

RENDER = ["render", "--size", "127x72", "--seconds", "0.5", "--scenes", "soup", "--density", "1", "--glow", "0"]


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    need("ffmpeg", "ffmpeg")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["a.mp4", "-odd: name.WEBM"])
def test_a_video_has_every_frame_in_true_colors_and_is_replaced_only_while_untouched(name):
    path = Path(name).absolute()
    for _ in range(2):
        assert main([*RENDER, "--background", "#2060c0", f"--output={name}"]) == 0
    probed = subprocess.check_output(["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", path])
    [stream] = json.loads(probed)["streams"]
    assert (stream["width"], stream["height"], stream["nb_read_frames"]) == (128, 72, "15")
    decode = ["ffmpeg", "-v", "warning", "-i", path, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    decoded = subprocess.run(decode, capture_output=True, stdin=subprocess.DEVNULL)
    last = np.frombuffer(decoded.stdout, np.uint8).reshape(15, -1, 3)[-1]
    assert (decoded.stderr, abs(np.median(last, axis=0) - (0x20, 0x60, 0xC0)).max() <= 4) == (b"", True)

    edited = bytearray(path.read_bytes())
    edited[len(edited) // 2] ^= 1
    path.write_bytes(edited)
    assert (main([*RENDER, f"--output={name}"]), path.read_bytes()) == (1, edited)


def test_without_ffmpeg_it_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setenv("PATH", "nowhere")
    assert main([*RENDER, "--output", "a.mp4"]) == 1
    assert "install ffmpeg" in capsys.readouterr().err


def test_a_failure_of_ffmpeg_keeps_the_earlier_video(tmp_path, monkeypatch, capsys):
    assert main([*RENDER, "--output", "out/a.mp4"]) == 0
    Path("ffmpeg").write_text("#!/bin/sh\necho libx264\necho No space left >&2\nexit 1\n")
    Path("ffmpeg").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main([*RENDER, "--output", "out/a.mp4"]) == 1
    assert "No space left" in capsys.readouterr().err
    assert [(path.name, is_marked(path)) for path in Path("out").iterdir()] == [("a.mp4", True)]
