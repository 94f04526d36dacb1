"""`lifesaver icon`."""

from argparse import Namespace

from lifesaver.system.tk_check import require_tk


def run(arguments: Namespace) -> int:
    require_tk()
    from lifesaver.ui.app import App
    from lifesaver.ui.icon.window import Icon
    from lifesaver.ui.starting import when_kernels_are_ready
    from lifesaver.ui.toolkit import center

    def open_icon() -> None:
        Icon(app, arguments.sound)
        center(app)

    app = App()
    when_kernels_are_ready(app, open_icon)
    app.mainloop()
    return 0
