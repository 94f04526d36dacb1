"""`lifesaver edit`."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lifesaver.settings.layers import load_settings
from lifesaver.system.tk_check import require_tk


def run(arguments: Namespace) -> int:
    require_tk()
    from lifesaver.ui.app import App
    from lifesaver.ui.starting import run_until_windows_close, when_kernels_are_ready

    def open_window() -> None:
        window = make_window(app)
        if arguments.file:
            app.after_idle(window.files.open, arguments.file)  # So that a bad file is a message, like any other.

    load_settings()  # For its rule_folder.
    make_window = _window_maker(arguments.file, arguments.lab)
    app = App()
    when_kernels_are_ready(app, open_window)
    run_until_windows_close(app)
    return 0


def _window_maker(path: Path | None, wants_lab: bool) -> Callable[[Any], Any]:
    """Only the window that is wanted is imported, and so only its kernels are waited for."""
    if wants_lab or (path and path.is_dir()):
        from lifesaver.ui.lab.window import Lab

        return Lab
    from lifesaver.ui.editor.window import new_editor

    return new_editor
