import os
import sys
import wave

import numpy as np
import pytest

from lifesaver.ui.icon.beeps import RATE, START_PITCH, beep


def pitch_of(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


def test_the_two_beeps_differ_in_pitch_and_need_no_device(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "sound"))
    pitches = []
    for starting in True, False:
        beep(starting=starting).join()
        pitches.append(pitch_of(np.fromfile(tmp_path / "sound", np.int16)))
    assert pitches[0] > 2 * pitches[1] > 400
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    beep(starting=True).join()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_without_the_mixer_afplay_plays_the_beep(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame.mixer", None)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    (tmp_path / "afplay").write_text('#!/bin/sh\ncp "$1" "$0.wav"\n')
    (tmp_path / "afplay").chmod(0o755)
    beep(starting=True).join()
    with wave.open(str(tmp_path / "afplay.wav")) as sound:
        samples = np.frombuffer(sound.readframes(RATE), np.int16)
    assert pitch_of(samples) == pytest.approx(START_PITCH, abs=10)
