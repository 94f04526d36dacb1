"""What the full-screen saver must do on GNOME before it opens its windows."""

import os
from contextlib import closing

from lifesaver.system import shell
from lifesaver.system.bus import Bus


def prepare_gnome() -> None:
    with closing(Bus()) as bus:
        if not shell.is_gnome(bus):
            return
        shell.close_gnome_overview(bus)  # In the overview, each window is a thumbnail.
    # GNOME lets an X window cover the windows that are always on top, and take their keyboard. A Wayland one may not.
    if os.environ.get("DISPLAY") and os.environ.get("WAYLAND_DISPLAY"):
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,wayland")
