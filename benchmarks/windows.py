"""What the icon costs, and how quickly the Tk windows answer."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.report import Row
from benchmarks.saver import percents_of
from benchmarks.xserver import LIFESAVER, running, xvfb
from lifesaver.engine.cells import scatter
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.jit import fill_cache
from lifesaver.patterns.formats.registry import save_pattern
from lifesaver.patterns.pattern import Pattern

GOLLY_LIBRARY = Path("/usr/share/golly/Patterns")
LARGEST_OF_GOLLY = {
    "HashLife/metapixel-p216-gun.mc.gz": "Golly's largest pattern, of 128 million cells",
    "Life/Signal-Circuitry/high-bandwidth-telegraph.rle.gz": "Golly's largest Life RLE",
}


def _window(title: str) -> str:
    return subprocess.check_output(["xdotool", "search", "--sync", "--onlyvisible", "--name", title], text=True).strip()


def _dialog_milliseconds() -> float:
    began = time.perf_counter()
    with running([*LIFESAVER, "settings"]):
        search = ["xdotool", "search", "--onlyvisible", "--name", "Lifesaver Settings"]
        while subprocess.run(search, capture_output=True).returncode:
            time.sleep(0.02)
        return 1000 * (time.perf_counter() - began)


def _worst_pause(path: Path) -> float:
    """The longest that Tk is kept from its events while a user opens a pattern, runs it and works on it."""
    from lifesaver.ui.app import App
    from lifesaver.ui.editor.window import new_editor

    fill_cache()
    app = App()
    editor = new_editor(app)
    app.update()
    editor.set_speed(1000)
    session, actions = editor.session, editor.commands.actions

    def draw() -> None:
        session.paint([editor.view.middle_cell], 1)

    def leap() -> None:
        for _ in range(10):
            actions["Double the step"]()

    run = actions["Start or stop"]
    job: list[tuple[Callable[[], object], float]] = [
        (partial(editor.files.open, path), 1),
        (run, 3),
        (run, 0.3),
        *((actions[name], 0.3) for name in ("Step back", "Zoom in", "Zoom in", "Pan left", "Fit")),
        (draw, 0.3),
        *((actions[name], 0.3) for name in ("Undo", "Select all", "Delete", "Undo")),
        (leap, 0),
        (run, 3),
    ]
    turns: list[float] = []

    def turn(resume_at: float) -> None:
        turns.append(time.perf_counter())
        if turns[-1] >= resume_at and not editor.is_waiting:
            if not job:
                app.quit()
                return
            action, seconds = job.pop(0)
            action()
            resume_at = turns[-1] + seconds
        app.after(1, turn, resume_at)

    app.after(300, turn, 0)
    app.mainloop()
    return 1000 * float(np.diff(turns).max())


def _large_patterns(scratch: Path) -> dict[str, Path]:
    soup = SparseCells.of(scatter(np.random.default_rng(1), 1000, 1000, 350_000))
    save_pattern(Pattern(soup), scratch / "soup.rle")
    patterns = {"a 1,000×1,000 soup": scratch / "soup.rle"}
    for name, title in LARGEST_OF_GOLLY.items():
        if (GOLLY_LIBRARY / name).exists():
            patterns[title] = GOLLY_LIBRARY / name
    return patterns


def measure(scratch: Path) -> Iterator[Row]:
    with xvfb():
        yield Row("The settings dialog opens", "ms", min(_dialog_milliseconds() for _ in range(3)), "a second", 1000)
        with running([*LIFESAVER, "icon", "--no-sound"]) as icon:
            window = _window("^Life$")
            time.sleep(1)
            [stopped] = percents_of([[icon.pid]], 8)
            yield Row("The icon, stopped", "% of a core", stopped, "the limit", 2, at_most=1)
            subprocess.run(["xdotool", "mousemove", "--window", window, "20", "20", "click", "1"], check=True)
            [playing] = percents_of([[icon.pid]], 8)
            yield Row("The icon, running", "% of a core", playing, "the limit", 2, at_most=1)
        for title, path in _large_patterns(scratch).items():
            pause = float(subprocess.check_output([sys.executable, "-m", __name__, path]))
            yield Row(f"The editor's longest pause, on {title}", "ms", pause, "a tenth of a second", 100, at_most=1)


if __name__ == "__main__":
    print(_worst_pause(Path(sys.argv[1])))
