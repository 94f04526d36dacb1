"""Driving real Tk widgets."""

from tests.support.programs import wait_for


def settle(app, condition, what, timeout=30):
    """Let Tk run until the condition holds."""

    def turn():
        app.update()
        return condition()

    return wait_for(turn, what, timeout)


def retype(entry, text):
    entry.delete(0, "end")
    entry.insert(0, text)


def press(widget, key):
    widget.focus_force()
    settle(widget, lambda: widget.focus_get() is widget, "the focus")
    widget.event_generate(f"<{key}>")


def descendants(widget):
    for child in widget.winfo_children():
        yield child
        yield from descendants(child)
