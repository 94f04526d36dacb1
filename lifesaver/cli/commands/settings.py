"""`lifesaver settings` and `/c`."""

import io
import sys
from argparse import Namespace

from lifesaver.cli.chosen_settings import settings_and_warnings
from lifesaver.jit import prepare_kernels
from lifesaver.settings.ini import format_ini
from lifesaver.system import places
from lifesaver.system.tk_check import require_tk


def run(arguments: Namespace) -> int:
    if arguments.show:
        _print_ini(format_ini(settings_and_warnings(arguments)[0]))
        return 0
    if arguments.monitor_boxes:
        _print_monitor_boxes()
        return 0
    require_tk()
    from lifesaver.ui.app import App
    from lifesaver.ui.dialog.window import ROOM_NEEDED, SettingsDialog
    from lifesaver.ui.owner import set_owner

    path = vars(arguments).get("config") or places.settings_file()
    settings, warnings = settings_and_warnings(arguments)
    app = App(room=ROOM_NEEDED)
    sys.setswitchinterval(0.0005)  # Tk gives up the GIL at every call, and must not wait long for background work.
    prepare_kernels(wait=False)
    SettingsDialog(app, path, settings, warnings).present()
    if arguments.owner:
        set_owner(app, arguments.owner)
    app.focus_force()
    app.mainloop()
    return 0


def _print_ini(text: str) -> None:
    """Sent to a file, it must read back whole, whatever letters the system's own encoding lacks."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    print(text, end="")


def _print_monitor_boxes() -> None:
    """For the dialog, since SDL and Tk cannot share a process on every system."""
    from lifesaver.hosts.sdl.monitors import monitor_boxes

    for box in monitor_boxes():
        print(box.left, box.top, box.width, box.height)
