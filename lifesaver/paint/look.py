"""How a scene looks: the few settings that the cell image needs."""

from dataclasses import dataclass

from lifesaver.paint.color.colors import Rgb

LONGEST_EASE = 0.35  # Seconds.


@dataclass(frozen=True)
class Look:
    form: str
    coloring: str
    color: Rgb
    background: Rgb
    palette: str
    trails: float
    fades: bool
    glow: float = 0  # From 0 to 100.
    easing: bool | None = True  # None is as far as a canvas can afford. If False, births and deaths come at once.

    def ease_seconds(self, speed: float) -> float:
        """How long a birth or a death takes at so many generations a second."""
        return min(0.75 / max(speed, 1), LONGEST_EASE) if self.fades and self.easing is not False else 0


PLAIN_LOOK = Look("rounded", "single", (79, 214, 255), (0, 0, 0), "aurora", trails=0, fades=False)
