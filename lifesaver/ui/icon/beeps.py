"""A high beep for start and a low one for stop."""

import subprocess
import tempfile
import threading
import time
import wave
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

RATE = 22_050
START_PITCH, STOP_PITCH = 880, 330
SECONDS = 0.11

_playing = threading.Lock()


def tone(pitch: float) -> NDArray[np.int16]:
    times = np.arange(int(RATE * SECONDS)) / RATE
    envelope = np.minimum(np.minimum(times, SECONDS - times) / 0.012, 1)  # Sudden ends would click.
    return np.asarray(7000 * envelope * np.sin(2 * np.pi * pitch * times), np.int16)


def beep(*, starting: bool) -> threading.Thread:
    """In a thread, since opening a sound device can take a while."""
    thread = threading.Thread(target=_play, args=[START_PITCH if starting else STOP_PITCH], daemon=True)
    thread.start()
    return thread


def _play(pitch: float) -> None:
    """The device is closed again, because an open one costs CPU even in silence. Having none is no error."""
    try:
        import pygame.mixer
    except ImportError:  # The macOS zip leaves it out, with its eleven codecs.
        _play_with_afplay(pitch)
        return
    with _playing, suppress(pygame.error, NotImplementedError):
        pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
        pygame.mixer.Sound(buffer=tone(pitch).tobytes()).play()
        time.sleep(SECONDS + 0.15)
        pygame.mixer.quit()


def _play_with_afplay(pitch: float) -> None:
    with _playing, suppress(OSError), tempfile.NamedTemporaryFile(suffix=".wav") as file:
        with wave.open(file, "wb") as sound:
            sound.setparams((1, 2, RATE, 0, "NONE", ""))
            sound.writeframes(tone(pitch).tobytes())
        file.flush()
        subprocess.run(["afplay", file.name], stderr=subprocess.DEVNULL)
