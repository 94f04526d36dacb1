"""Frames made into a video by FFmpeg, one at a time."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO

import numpy as np

from lifesaver.errors import LifesaverError
from lifesaver.hosts.render_mark import mark
from lifesaver.paint.pixels import Pixels
from lifesaver.system.files import replacing
from lifesaver.system.processes import NO_CONSOLE

# For each ending, the encoders that will do, the best first. Some builds of FFmpeg lack x264.
ENCODERS = {
    ".mp4": {
        "libx264": "-preset veryfast -crf 17 -aq-mode 3 -movflags +faststart",
        "libopenh264": "-b:v 20M -movflags +faststart",
        "mpeg4": "-q:v 2 -movflags +faststart",
    },
    ".webm": {
        "libvpx-vp9": "-crf 26 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1",
        "libvpx": "-crf 8 -b:v 20M -deadline realtime",
    },
}
LONGEST_SIDE = 8192
# Players guess the colors of an untagged video by its size.
_COLORS = "-vf scale=out_color_matrix=bt709:flags=accurate_rnd,format=yuv420p,setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709"  # noqa: E501
_HOMEBREW = "/opt/homebrew/bin", "/usr/local/bin"  # An app that the Finder starts has neither on its path.
_HOW_TO_GET = {"win32": "`winget install Gyan.FFmpeg`", "darwin": "`brew install ffmpeg`"}


def find_ffmpeg() -> str:
    folders = [*os.get_exec_path(), *(_HOMEBREW if sys.platform == "darwin" else ())]
    if program := shutil.which("ffmpeg", path=os.pathsep.join(folders)):
        return program
    command = _HOW_TO_GET.get(sys.platform, "your package manager, as in `sudo apt install ffmpeg`")
    raise LifesaverError(f"a video needs FFmpeg, which is not installed; get it with {command}")


def _encoder(program: str, ending: str) -> list[str]:
    asked = subprocess.run(
        [program, "-encoders"], stdin=subprocess.DEVNULL, capture_output=True, creationflags=NO_CONSOLE
    )
    for name, options in ENCODERS[ending].items():
        if name.encode() in asked.stdout.split():
            return ["-c:v", name, *options.split()]
    raise LifesaverError(f"{program} has no encoder for {ending}; install a fuller build of FFmpeg")


def save_video(frames: Iterable[Pixels], size: tuple[int, int], fps: int, path: Path) -> None:
    program, ending = find_ffmpeg(), path.suffix.lower()
    source = f"-loglevel error -f rawvideo -pixel_format bgr0 -video_size {size[0]}x{size[1]} -framerate {fps} -i -"
    with replacing(path) as draft, tempfile.TemporaryFile() as complaints:
        encoding = [*_COLORS.split(), *_encoder(program, ending), "-f", ending[1:]]
        if status := _feed([program, *source.split(), *encoding, "-y", f"file:{draft}"], frames, complaints):
            complaints.seek(0)
            lines = complaints.read(4096).decode(errors="replace").strip().splitlines()
            raise LifesaverError(f"FFmpeg could not write {path}: {lines[0] if lines else f'status {status}'}")
        with draft.open("r+b") as file:
            mark(file)


def _feed(command: list[str], frames: Iterable[Pixels], complaints: IO[bytes]) -> int:
    """FFmpeg's exit status. The pipe holds the show back while FFmpeg is busy, so memory stays flat."""
    child = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=complaints, creationflags=NO_CONSOLE)
    assert child.stdin
    try:
        for frame in frames:
            try:
                child.stdin.write(np.ascontiguousarray(frame).data)
            except OSError:
                return child.wait() or 1
        child.communicate()
        return child.returncode
    finally:
        child.kill()
        with suppress(OSError):
            child.stdin.close()
        child.wait()
