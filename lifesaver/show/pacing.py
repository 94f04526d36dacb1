"""When a picture needs its next frame."""

import math
from typing import NamedTuple

from lifesaver.paint.look import Look

LONGEST_WAIT = 0.25  # Seconds. A quiet scene is still asked so often whether it is over.
SHORTEST_STEADY = 1 / 30  # At higher speeds, several generations come at once.
# A second. Under `easing = auto`, faster generations ease in several at a time. Solids need time to rise and sink.
MOST_STRIDES, MOST_STRIDES_IN_DEPTH = 15, 10
LONGEST_STEADY, STEADY_IN_A_RUSH = 0.25, 0.1  # For so long, a camera or a fade may be taken to move evenly.
FADING_WAIT = 0.1  # For captions, and for a cross-fade that is not drawn as a glide is.
FRAMES_PER_EASED_GENERATION = 6
# Frames a second: the fewest for slow cells' trails, the most that fast cells insist on, and both under `easing = yes`.
FEWEST_RATE, MOST_RATE, EASING_RATE = 8, 10, 20
EARLY = 1e-4  # Seconds, against rounding.


class Pacing(NamedTuple):
    wait: float = 0  # Seconds to the next frame. With 0, the picture moves and has use for any number.
    steady: float = 0  # For so long, a canvas with a GPU can draw later frames of the same layers.
    is_animated: bool = False  # Whether those would differ.

    def joined(self, other: "Pacing") -> "Pacing":
        return Pacing(min(self.wait, other.wait), min(self.steady, other.steady), self.is_animated or other.is_animated)


def resting_wait(look: Look, speed: float, phase: float, rate: float) -> float:
    """For cells that change under a resting camera, on a canvas that can afford `rate` frames a second.

    Each generation gets the same frames, and one of those shows its births and deaths complete.
    """
    fewest, most = (EASING_RATE, EASING_RATE) if look.easing else (FEWEST_RATE, MOST_RATE)
    most = max(most, int(min(rate, 1000)))
    # Without easing it is the nearest number, and a tie goes to the fewer.
    frames = max(math.ceil(fewest / speed), 2) if look.easing else max(math.ceil(fewest / speed - 0.501), 1)
    if look.easing is not False:
        frames = max(frames, int(min(rate / speed, FRAMES_PER_EASED_GENERATION if look.fades else 2)))
    if frames >= FRAMES_PER_EASED_GENERATION:  # With so many, it matters little when each comes.
        return max(1 / frames / speed, 1 / most)
    frames_to_come = (look.ease_seconds(speed) * speed - phase) * frames % 1
    wait = (frames_to_come if frames_to_come > 0.3 else frames_to_come + 1) / frames / speed
    return max(wait, 1 / most) if frames * speed > most else wait
